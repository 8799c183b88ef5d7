/** The entry of every plain page. */
import { followTheme } from "../page/theme";
import { config } from "./config";
import { emptyTabIfHandedOver, leaveWhenHandedOver } from "./desks";
import { firstPage } from "./first";
import { playPage } from "./play";
import { teacherPage } from "./teacher/page";

followTheme();
emptyTabIfHandedOver();
leaveWhenHandedOver("./");

if (config.page === "first") firstPage(config);
else if (config.page === "play") playPage(config);
else teacherPage(config);
