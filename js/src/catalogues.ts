/// <reference types="vite/client" />
/** All the text, for tests. In a bundle, `build.mjs` puts only what it shows in this module's place. */
export type Catalogue = Record<string, Record<string, string | Record<string, string>>>;

const files = import.meta.glob<Catalogue>("../../sirtommy_widget/_assets/text/*/*.json", {
  eager: true,
  import: "default",
});
const catalogues: Record<string, Catalogue> = {};
for (const [path, sections] of Object.entries(files)) {
  const language = path.split("/").at(-2) ?? "";
  catalogues[language] = { ...catalogues[language], ...sections };
}

export default catalogues;
