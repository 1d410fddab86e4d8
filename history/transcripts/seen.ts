/** A set of texts that keeps eight bytes of hash for each, so that millions of messages cost tens of megabytes. */
export class SeenSet {
  private slots = new Float64Array(1 << 12);
  private size = 0;

  /** Adds the text, and says whether it is new. */
  add(text: string): boolean {
    let [low, high] = [0x811c9dc5, 0x9e3779b9];
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      low = Math.imul(low ^ code, 0x01000193);
      high = Math.imul((high << 5) | (high >>> 27), 0x85ebca6b) ^ code;
    }
    // The 52 bits that a double holds exactly; never zero, which marks an empty slot.
    return this.insert((Math.imul(high, 0xc2b2ae35) >>> 12) * 2 ** 32 + ((low ^ (low >>> 15)) >>> 0) + 1);
  }

  private insert(hash: number): boolean {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = hash & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) if (slots[slot] === hash) return false;
    slots[slot] = hash;
    if (++this.size > slots.length * 0.7) {
      this.slots = new Float64Array(slots.length * 2);
      this.size = 0;
      for (const kept of slots) if (kept !== 0) this.insert(kept);
    }
    return true;
  }
}
