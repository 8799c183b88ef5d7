import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";

const SVG = "http://www.w3.org/2000/svg";
// Our own figures are known by their background. A figure's id is made from its SVG, which cannot gain a mark.
const GROUNDS: Record<string, string> = { "#fdfcf8": "paper", "#1c6648": "felt" };

/** As an image, an SVG can run and load nothing. Its own title and description are read aloud. */
export function figure(svg: string, untitled: string) {
  return guard([svg, untitled], () => {
    // A page forgives a missing namespace, and an image does not.
    const whole = svg.includes("xmlns=") ? svg : svg.replace("<svg", `<svg xmlns="${SVG}"`);
    const { documentElement: top } = new DOMParser().parseFromString(whole, "image/svg+xml");
    const said = [...top.querySelectorAll(":scope > title, :scope > desc")];
    const alt = said.map(({ textContent }) => textContent).join(" ") || top.ariaLabel || untitled;
    const ground =
      GROUNDS[top.querySelector(":scope > rect")?.getAttribute("fill") ?? ""] ?? "other";
    const source = `data:image/svg+xml,${encodeURIComponent(whole)}`;
    return html`<img class="st-figure" data-ground=${ground} alt=${alt} src=${source} />`;
  });
}
