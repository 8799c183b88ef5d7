// Bundles the front end into the Python package. The bundle is committed, so users need no Node.
// With --watch it is rebuilt, in a readable form, after every change.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { context } from "esbuild";

const ASSETS = "../sirtommy_widget/_assets";
const LOOKUP = /\{\w+:(\w+)/g; // the section in which a template looks a word up
const watching = process.argv.includes("--watch");

// Every widget in a saved notebook holds a copy of the bundle, so text that only Python shows
// stays out of it.
const textOnly = (list) => ({
  name: "text-only",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]text[\\/]\w+\.json$/ }, async ({ path }) => {
      const sections = JSON.parse(await readFile("src/text-sections.json", "utf8"))[list];
      const catalogue = JSON.parse(await readFile(path, "utf8"));
      const lookups = JSON.stringify(sections.map((name) => catalogue[name])).matchAll(LOOKUP);
      const names = [...sections, ...Array.from(lookups, ([, name]) => name)];
      const kept = Object.fromEntries(names.map((name) => [name, catalogue[name]]));
      return { contents: `export default ${JSON.stringify(kept)}`, loader: "js" };
    });
  },
});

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
await bundle("sections", [
  { in: "src/index.ts", out: "widget" },
  { in: "src/styles/index.css", out: "widget" },
]);
await bundle("seat", [
  { in: "src/room/student/index.ts", out: "room/page" },
  { in: "src/room/student/page.css", out: "room/page" },
]);
await bundle("site", [
  { in: "src/site/index.ts", out: "site/main" },
  { in: "src/site/styles/index.css", out: "site/main" },
  { in: "src/site/worker.ts", out: "site/worker" },
]);
await bundle(
  "site",
  [
    { in: "src/site/jupyter.ts", out: "site/jupyter" },
    { in: "src/site/offline.ts", out: "site/offline" },
  ],
  "iife",
);

/** `text` names a list in text-sections.json. */
async function bundle(text, entryPoints, format = "esm") {
  const bundler = await context({
    entryPoints,
    outdir: ASSETS,
    bundle: true,
    minify: !watching,
    format,
    charset: "utf8",
    target: "es2022",
    plugins: [textOnly(text)],
  });
  if (watching) {
    await bundler.watch();
  } else {
    await bundler.rebuild();
    await bundler.dispose();
  }
}
