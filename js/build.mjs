// Bundles the front end into the Python package. The bundle is committed, so users need no Node.
// With --watch it is rebuilt, in a readable form, after every change.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { context } from "esbuild";

const ASSETS = "../sirtommy_widget/_assets";
const TEXT = `${ASSETS}/text`;
const LOOKUP = /\{\w+:(\w+)/g; // the section in which a template looks a word up
const watching = process.argv.includes("--watch");

// Every widget in a saved notebook holds a copy of the bundle, so text that only Python shows
// stays out of it.
const textOnly = (lists) => ({
  name: "text-only",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]catalogues\.ts$/ }, async () => {
      const listed = await readJson("src/text-sections.json");
      const sections = lists.split(" ").flatMap((list) => listed[list]);
      const [kept, watchFiles] = [{}, []];
      for (const language of (await readdir(TEXT)).sort()) {
        const files = (await readdir(`${TEXT}/${language}`)).map((file) =>
          resolve(TEXT, language, file),
        );
        const catalogue = Object.assign({}, ...(await Promise.all(files.map(readJson))));
        const lookups = JSON.stringify(sections.map((name) => catalogue[name])).matchAll(LOOKUP);
        const names = [...sections, ...Array.from(lookups, ([, name]) => name)];
        kept[language] = Object.fromEntries(names.map((name) => [name, catalogue[name]]));
        watchFiles.push(...files);
      }
      return { contents: `export default ${JSON.stringify(kept)}`, loader: "js", watchFiles };
    });
  },
});

const readJson = async (path) => JSON.parse(await readFile(path, "utf8"));
const { oldest, newEnough } = await readJson("src/browsers.json");

await writeBody();
await bundle("sections", [
  { in: "src/index.ts", out: "widget" },
  { in: "src/styles/index.css", out: "widget" },
]);
await bundle("sections teacher", [{ in: "src/teacher.ts", out: "teacher" }]);
await bundle("seat", [
  { in: "src/room/student/index.ts", out: "room/page" },
  { in: "src/room/student/page.css", out: "room/page" },
]);
await bundle("page", [
  { in: "src/room/desk/page.ts", out: "room/desk" },
  { in: "src/room/desk/page.css", out: "room/desk" },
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

/** Fills in `src/page/body.html`, whose notices are in every language at once. */
async function writeBody() {
  const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
  const values = { newEnough, old: "", not_started: "" };
  for (const language of (await readdir(TEXT)).sort()) {
    const { browser } = await readJson(`${TEXT}/${language}/browser.json`);
    for (const [name, text] of Object.entries(browser)) {
      values[name] += `<p lang="${language}">${fill(text, oldest)}</p>`;
    }
  }
  const template = await readFile("src/page/body.html", "utf8");
  await writeFile(
    `${ASSETS}/body.html`,
    fill(template.slice(template.indexOf("\n<body") + 1), values),
  );
}

/** `text` names some lists in text-sections.json, with spaces between them. */
async function bundle(text, entryPoints, format = "esm") {
  const bundler = await context({
    entryPoints,
    outdir: ASSETS,
    bundle: true,
    minify: !watching,
    format,
    charset: "utf8",
    // The syntax is older still, so that a browser which is too old can run far enough to say so.
    target: ["es2020", ...Object.entries(oldest).map(([name, version]) => name + version)],
    supported: { "top-level-await": true },
    plugins: [textOnly(text)],
  });
  if (watching) {
    await bundler.watch();
  } else {
    await bundler.rebuild();
    await bundler.dispose();
  }
}
