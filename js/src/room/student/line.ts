/** The page's connection to the room. It comes back by itself after a sleep or a restart. */
import type { Screen } from "../protocol";

const QUIET_MS = 10_000;
const ANSWER_MS = 8000;
const SLOWEST_RETRY_MS = 3000;

export interface Listener {
  /** The connection is new, and has not yet been told anything. */
  opened(): void;
  heard(screen: Screen): void;
  lost(): void;
}

export class Line {
  private socket: WebSocket | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isAwaiting = false;
  private failures = 0;

  constructor(private readonly listener: Listener) {
    const wake = () => document.hidden || this.send({ type: "ping" });
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  open(): void {
    this.close();
    const socket = new WebSocket(
      `${location.origin.replace("http", "ws")}${location.pathname}/socket`,
    );
    this.socket = socket;
    socket.onopen = () => this.listener.opened();
    socket.onclose = () => this.retry();
    socket.onmessage = ({ data }) => {
      this.failures = 0;
      this.isAwaiting = false;
      this.after(QUIET_MS, () => this.send({ type: "ping" }));
      this.listener.heard(JSON.parse(data));
    };
    this.awaitAnswer();
  }

  close(): void {
    clearTimeout(this.timer);
    this.isAwaiting = false;
    if (this.socket) {
      this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
      this.socket.close();
    }
    this.socket = undefined;
  }

  /** While there is no connection the message is dropped. Whoever needs it sends it again. */
  send(message: object): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify(message));
    this.awaitAnswer();
  }

  retry(): void {
    this.close();
    const wait = Math.min(SLOWEST_RETRY_MS, 250 * 2 ** this.failures++);
    this.after(wait * (0.5 + Math.random() / 2), () => this.open());
    this.listener.lost();
  }

  /** A phone that has lost the Wi-Fi hears of no closing, so silence must count as one. */
  private awaitAnswer(): void {
    if (!this.isAwaiting) this.after(ANSWER_MS, () => this.retry());
    this.isAwaiting = true;
  }

  private after(milliseconds: number, act: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(act, milliseconds);
  }
}
