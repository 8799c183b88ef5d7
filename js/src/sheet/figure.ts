import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";

const SVG = "http://www.w3.org/2000/svg";

/** As an image, an SVG can run and load nothing. Its own title and description are read aloud. */
export function figure(svg: string, untitled: string) {
  return guard([svg, untitled], () => {
    // A page forgives a missing namespace, and an image does not.
    const whole = svg.includes("xmlns=") ? svg : svg.replace("<svg", `<svg xmlns="${SVG}"`);
    const { documentElement: top } = new DOMParser().parseFromString(whole, "image/svg+xml");
    const said = [...top.querySelectorAll(":scope > title, :scope > desc")];
    const alt = said.map(({ textContent }) => textContent).join(" ") || top.ariaLabel || untitled;
    return html`<img class="st-figure" alt=${alt} src="data:image/svg+xml,${encodeURIComponent(whole)}" />`;
  });
}
