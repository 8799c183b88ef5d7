/** Files travel to and from Python as a name and their bytes in base64. */
import type { File as Sent } from "./protocol";

/** It is null for a folder, and for a file that has changed since it was chosen. */
export function read(file: File): Promise<Sent | null> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve([file.name, String(reader.result).split("base64,")[1] ?? ""]);
    reader.onerror = () => resolve(null);
    reader.readAsDataURL(file);
  });
}

export function download([name, base64]: Sent): void {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
