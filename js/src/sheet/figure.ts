import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";

/** As an image, an SVG can run and load nothing. Its own title and description are read aloud. */
export function figure(svg: string, untitled: string) {
  return guard([svg, untitled], () => {
    const { documentElement: top } = new DOMParser().parseFromString(svg, "image/svg+xml");
    const said = [...top.querySelectorAll(":scope > title, :scope > desc")];
    const alt = said.map(({ textContent }) => textContent).join(" ") || top.ariaLabel || untitled;
    return html`<img class="st-figure" alt=${alt} src="data:image/svg+xml,${encodeURIComponent(svg)}" />`;
  });
}
