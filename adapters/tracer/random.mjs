// A seeded random number generator, so that `--seed` can repeat a hunt. Node's library has none.

export class Random {
  /** @param {number} seed */
  constructor(seed) {
    this.state = seed >>> 0;
  }

  /** Returns a number in [0, 1). This is a linear congruential generator with the constants of Numerical Recipes. */
  #next() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return this.state / 2 ** 32;
  }

  /** @param {number} probability */
  chance(probability) {
    return this.#next() < probability;
  }

  /** @param {number} limit */
  integerBelow(limit) {
    return Math.floor(this.#next() * limit);
  }

  /** @type {<T>(items: T[]) => T} */
  pick(items) {
    return items[this.integerBelow(items.length)];
  }
}
