/** The teacher's views, in a bundle that no student has to load. */
import { GradebookLink } from "./gradebook/link";
import { GradebookView } from "./gradebook/view";
import { kind, widgetOf } from "./link/kind";
import { Link } from "./link/link";
import type { Action, Snapshot } from "./room/protocol";
import { RoomView } from "./room/teacher/view";

export default widgetOf({
  gradebook: kind(GradebookLink, GradebookView),
  room: kind(Link<Snapshot, Action>, RoomView),
});
