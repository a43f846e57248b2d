/**
 * A value that tells its watchers when it is replaced.
 * @template T
 */
export class Observable {
	#value;
	/** @type {Set<(value: T) => void>} */
	#watchers = new Set();

	/** @param {T} value */
	constructor(value) {
		this.#value = value;
	}

	get value() {
		return this.#value;
	}

	set value(value) {
		if (Object.is(value, this.#value)) return;
		this.#value = value;
		for (const watcher of [...this.#watchers]) {
			if (this.#watchers.has(watcher)) watcher(this.#value);
		}
	}

	/**
	 * Calls `watcher` now and after each change, until `lifetime` aborts.
	 * @param {(value: T) => void} watcher @param {AbortSignal} [lifetime]
	 */
	watch(watcher, lifetime) {
		if (lifetime?.aborted) return;
		/** @param {T} value */
		const own = value => watcher(value);
		this.#watchers.add(own);
		lifetime?.addEventListener('abort', () => this.#watchers.delete(own));
		watcher(this.#value);
	}
}
