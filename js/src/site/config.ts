/** What the build wrote into this page. `_hosts/site/build.py` is the other end. */
import type { Task } from "./protocol";

export interface Manifest {
  loader: string;
  /** The wheels to wait for, and their size together with the interpreter's. */
  first: string[];
  bytes: number;
  /** Other wheels, under the import that needs them. */
  later: Record<string, string[]>;
}

export interface Listed {
  title: string;
  address: string;
}

export interface Sheet extends Listed {
  task: Task;
}

interface Common {
  languages: string[];
  files: Record<"widget" | "teacher" | "worker" | "offline", string>;
}

export interface FirstConfig extends Common {
  page: "first";
  picture: string;
  own: Listed[];
  ours: Record<string, { sheets: Listed[]; lessons: Listed[] }>;
  notebooks: string;
}

export interface PlayConfig extends Common {
  page: "play";
  python: Manifest;
  /** Null on the page that opens a teacher's link. */
  task: Task | null;
  language: string | null;
  /** A worksheet's title and opening text, to be read while Python starts. */
  preview: { title: string; html: string } | null;
}

export interface TeacherConfig extends Common {
  page: "teacher";
  python: Manifest;
  own: Sheet[];
  ours: Record<string, Sheet[]>;
  exercises: Record<string, Array<Omit<Sheet, "address">>>;
}

export type Config = FirstConfig | PlayConfig | TeacherConfig;

export const config: Config = JSON.parse(document.getElementById("config")?.textContent ?? "null");

export function absolute(address: string): string {
  return new URL(address, location.href).href;
}
