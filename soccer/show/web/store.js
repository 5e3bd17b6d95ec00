// The browser's store, which tabs and pages share, and which may be blocked, full or damaged.

/** @typedef {import("./table.js").Json} Json */

const PREFIX = "soccer-studio:";

export class Store {
  /** @param {string} startText the JSON that the page came with @param {string} arena @param {(text: string) => void} tell */
  constructor(startText, arena, tell) {
    // Pages opened from files share one store, so each keeps its work under a hash of what it came with.
    this.key = PREFIX + [...startText].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0);
    this.starsKey = `soccer-ladder:${arena}`;
    this.tell = tell;
    /** The text that this tab last read or wrote. @type {string | null} */
    this.seen = null;
  }

  /** Nothing, if the store is blocked or has none. @param {string} key */
  text(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  /** @param {string} key @returns {any} */
  value(key) {
    try {
      return JSON.parse(this.text(key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {string} text @returns {boolean} whether it was kept */
  put(key, text) {
    try {
      localStorage.setItem(key, text);
      return true;
    } catch {
      this.tell("This browser cannot keep your work. Download your team before you leave.");
      return false;
    }
  }

  /** Hand over the page's work, if this tab has not seen it. What `take` refuses is set aside. @param {(kept: Json) => void} take */
  read(take) {
    const text = this.text(this.key);
    if (text === null || text === this.seen) return false;
    this.seen = text;
    try {
      take(JSON.parse(text));
    } catch {
      if (this.put(`${this.key}:unread`, text))
        this.tell("This page cannot read the work that the browser kept for it, and has set it aside.");
    }
    return true;
  }

  /** @param {Json} work */
  write(work) {
    const text = JSON.stringify(work);
    if (this.put(this.key, text)) this.seen = text;
  }

  /** The drafts of other studio pages, such as an earlier release's. They are not checked. @returns {import("./work.js").Draft[]} */
  others() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && key !== this.key);
      return keys.map((key) => this.value(key)?.draft).filter((draft) => Array.isArray(draft?.team?.rules));
    } catch {
      return [];
    }
  }

  /** @returns {string[]} */
  stars() {
    return [this.value(this.starsKey) ?? []].flat();
  }

  /** @param {string} rung */
  addStar(rung) {
    this.put(this.starsKey, JSON.stringify([...new Set([...this.stars(), rung])]));
  }
}
