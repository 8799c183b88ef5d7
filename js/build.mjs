// Bundles the table into the Python package. The bundle is committed, so users need no Node.
import { readFile } from "node:fs/promises";
import { build } from "esbuild";

// Every table in a saved notebook holds a copy of the bundle, so text that only Python shows
// stays out of it.
const { sections } = JSON.parse(await readFile("src/text-sections.json", "utf8"));
const tableTextOnly = {
  name: "table-text-only",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]text[\\/]\w+\.json$/ }, async ({ path }) => {
      const catalogue = JSON.parse(await readFile(path, "utf8"));
      const kept = Object.fromEntries(sections.map((name) => [name, catalogue[name]]));
      return { contents: `export default ${JSON.stringify(kept)}`, loader: "js" };
    });
  },
};

await build({
  entryPoints: [
    { in: "src/index.ts", out: "table" },
    { in: "src/styles/index.css", out: "table" },
  ],
  outdir: "../sirtommy_widget/_assets",
  bundle: true,
  format: "esm",
  charset: "utf8",
  target: "es2022",
  plugins: [tableTextOnly],
});
