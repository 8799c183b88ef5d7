// Bundles the front end into the Python package. The bundle is committed, so users need no Node.
// With --watch it is rebuilt, in a readable form, after every change.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { context } from "esbuild";

const ASSETS = "../sirtommy_widget/_assets";
const watching = process.argv.includes("--watch");

// Every widget in a saved notebook holds a copy of the bundle, so text that only Python shows
// stays out of it.
const widgetTextOnly = {
  name: "widget-text-only",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]text[\\/]\w+\.json$/ }, async ({ path }) => {
      const { sections } = JSON.parse(await readFile("src/text-sections.json", "utf8"));
      const catalogue = JSON.parse(await readFile(path, "utf8"));
      const kept = Object.fromEntries(sections.map((name) => [name, catalogue[name]]));
      return { contents: `export default ${JSON.stringify(kept)}`, loader: "js" };
    });
  },
};

async function listCatalogues() {
  const files = (await readdir(`${ASSETS}/text`)).filter((file) => file.endsWith(".json")).sort();
  const languages = files.map((file) => file.replace(".json", ""));
  const lines = [
    "// Made by `npm run build` from the files in `_assets/text`. Do not edit.",
    ...languages.map((name) => `import ${name} from "../${ASSETS}/text/${name}.json";`),
    `\nexport default { ${languages.join(", ")} };\n`,
  ];
  await writeFile("src/catalogues.ts", lines.join("\n"));
}

await listCatalogues();
const bundler = await context({
  entryPoints: [
    { in: "src/index.ts", out: "widget" },
    { in: "src/styles/index.css", out: "widget" },
  ],
  outdir: ASSETS,
  bundle: true,
  minify: !watching,
  format: "esm",
  charset: "utf8",
  target: "es2022",
  plugins: [widgetTextOnly],
});
if (watching) {
  await bundler.watch();
} else {
  await bundler.rebuild();
  await bundler.dispose();
}
