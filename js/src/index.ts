/** The views of a player or a student. Every widget in a saved notebook holds a copy of its bundle. */
import { kind, widgetOf } from "./link/kind";
import { SheetLink } from "./sheet/link";
import { SheetView } from "./sheet/view";
import { TableLink } from "./table/link";
import { View } from "./view";

export default widgetOf({ table: kind(TableLink, View), sheet: kind(SheetLink, SheetView) });
