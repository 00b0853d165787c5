// Sends a recording to the server as it grows. The browser keeps its own copy until the server has all of it.

import { request } from "./request.js";
import { forgetGroup, keepFile } from "./unsent.js";

const LARGEST_PIECE = 32 * 1024;
// About ten seconds. Less than this is not worth a second set of minutes.
const BYTES_WORTH_A_RESTART = 40_000;
const FORMATS = { "audio/mp4": "m4a", "audio/ogg": "ogg" };

const toBase64 = async (blob) => btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));

export class LiveUpload {
  #heardUntil = 0;
  /** Whether the server's size limit has ended the recording. What it had taken by then becomes the minutes. */
  isFull = false;

  /** `started` names the recording among those under `key`. `sent` is how far an earlier tab got with it. */
  constructor(key, started, pieces = [], sent = {}) {
    Object.assign(this, { key, started, pieces, id: null, size: 0, ...sent });
  }

  add(piece) {
    return keepFile(this.key, [this.started, this.pieces.push(piece)], piece);
  }

  /** Sends what the server lacks, and gives the newly transcribed lines. After a failure it can be called again. */
  async send(isLast) {
    const sound = new Blob(this.pieces);
    const lines = [];
    try {
      while (!this.isFull && this.size < sound.size) lines.push(...(await this.#sendPiece(sound)));
      if (isLast && this.id) await request("POST", `/recordings/${this.id}/end`);
    } catch (error) {
      if (error.code === "too-long" && !this.isFull) {
        this.isFull = true;
        return isLast ? this.send(true) : lines;
      }
      if (!this.id || !["recording-over", "not-found"].includes(error.code)) throw error;
      // The server has given up waiting, as after a long time offline, so the whole recording is sent as a new one.
      if (!this.isFull && (!isLast || sound.size - this.size > BYTES_WORTH_A_RESTART)) {
        Object.assign(this, { id: null, size: 0 }).#heardUntil = 0;
        return this.send(isLast);
      }
      if (error.code === "not-found") this.id = null;
    }
    if (isLast) await forgetGroup(this.key, this.started);
    return lines;
  }

  async #sendPiece(sound) {
    this.id ??= (await request("POST", "/recordings", this.#description())).id;
    const piece = await toBase64(sound.slice(this.size, this.size + LARGEST_PIECE));
    const answer = await request("POST", `/recordings/${this.id}/sound`, { offset: this.size, sound: piece, heard_until: this.#heardUntil });
    [this.size, this.#heardUntil] = [answer.size, answer.heard_until];
    await keepFile(this.key, [this.started, 0], { id: this.id, size: this.size });
    return answer.lines;
  }

  #description() {
    // The Swedish locale is used because it formats a day as 2026-12-21.
    const [day, today] = [this.started, Date.now()].map((moment) => new Date(moment).toLocaleDateString("sv"));
    return { format: FORMATS[this.pieces[0].type.split(";")[0]] ?? "webm", day: day === today ? null : day };
  }
}
