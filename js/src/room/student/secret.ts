/** The secret that holds this browser's seat. docs/records.md specifies where it is kept. */
const code = location.pathname.split("/").at(-1)?.toLowerCase().replaceAll("-", "");
const KEY = `sirtommy.1.room.${code}`;

export function keptSecret(): string {
  try {
    return localStorage.getItem(KEY)?.match(/^[0-9a-f]{32}$/)?.[0] ?? newSecret();
  } catch {
    return newSecret();
  }
}

export function newSecret(): string {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const secret = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    localStorage.setItem(KEY, secret);
  } catch {
    // With storage blocked, the seat lasts until a reload, and then takes the teacher's click.
  }
  return secret;
}
