/** The entry of every plain page. */
import { config } from "./config";
import { leaveWhenHandedOver } from "./desks";
import { firstPage } from "./first";
import { playPage } from "./play";
import { teacherPage } from "./teacher/page";

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.classList.toggle("dark", dark.matches);
dark.addEventListener("change", followTheme);
followTheme();
leaveWhenHandedOver("./");

if (config.page === "first") firstPage(config);
else if (config.page === "play") playPage(config);
else teacherPage(config);
