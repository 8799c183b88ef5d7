/** The page's way to the room: plain requests, one at a time. It outlasts a sleep or a restart. */
import type { PhoneMessage, Screen, Sender } from "../protocol";

const ASK_EVERY_MS = 1000;
const REST_MS = 30; // for each action sent, which keeps within the limits in `limits.py`
const ANSWER_MS = 8000;
const SLOWEST_RETRY_MS = 3000;
const LONGEST_TEXT = 1100; // longer than the room takes, and a pasted book must not block the line

export interface Listener {
  readonly secret: string;
  /** Whether the screen is about to change with no message, as it does during shuffles. */
  readonly expectsNews: boolean;
  /** What the page has to say, if anything. It is asked again until that has been answered. */
  next(): PhoneMessage | undefined;
  heard(message: PhoneMessage, screen: Screen | undefined): void;
  lost(): void;
}

export class Line {
  private seen: string | undefined;
  private failures = 0;
  private endWait = () => {};

  constructor(private readonly listener: Listener) {
    document.addEventListener("visibilitychange", () => this.wake());
    addEventListener("online", () => this.wake());
  }

  /** Go on now, and not when the next request is due. */
  wake(): void {
    this.endWait();
  }

  async run(): Promise<never> {
    for (;;) {
      const message = this.listener.next() ?? { type: "ping" };
      await this.post(message).then(
        (screen) => this.answered(message, screen),
        () => this.failed(),
      );
    }
  }

  private async post(message: PhoneMessage): Promise<Screen | undefined> {
    const whole: PhoneMessage & Sender = {
      ...message,
      secret: this.listener.secret,
      seen: this.seen,
    };
    const response = await fetch(`${location.pathname}/messages`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(whole, (_, it) =>
        typeof it === "string" ? it.slice(0, LONGEST_TEXT) : it,
      ),
      // A phone that has lost the Wi-Fi hears of no failure, so silence must count as one.
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    if (!response.ok) throw new Error(response.statusText);
    return response.status === 204 ? undefined : response.json();
  }

  private async answered(message: PhoneMessage, screen: Screen | undefined): Promise<void> {
    const { listener } = this;
    this.failures = 0;
    if (screen) this.seen = screen.version;
    try {
      listener.heard(message, screen);
    } catch (error) {
      reportError(error); // the student's work must go on reaching the room
    }
    const cost =
      message.type === "act" ? message.batch.actions.length : message.type === "ping" ? 1 : 4;
    await new Promise((done) => setTimeout(done, REST_MS * cost));
    if (!listener.next()) await this.wait(listener.expectsNews ? ASK_EVERY_MS / 10 : ASK_EVERY_MS);
  }

  /** One failure may be only a connection that the room had just closed. */
  private async failed(): Promise<void> {
    if (this.failures) this.listener.lost();
    const longest = Math.min(SLOWEST_RETRY_MS, 250 * 2 ** this.failures++);
    await this.wait(longest * (0.5 + Math.random() / 2));
  }

  private wait(milliseconds: number): Promise<void> {
    return new Promise((done) => {
      this.endWait = done;
      setTimeout(done, milliseconds);
    });
  }
}
