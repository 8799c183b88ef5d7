/** Gives a whole page the widget's palette, light or dark as the device is. */
export function followTheme(): void {
  const { classList } = document.documentElement;
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => classList.toggle("dark", dark.matches);
  dark.addEventListener("change", follow);
  classList.add("st-page");
  follow();
}
