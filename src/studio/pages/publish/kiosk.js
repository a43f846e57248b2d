// Follows the kiosk while a page about it is in view.

import { get, pause, whileVisible } from '../api.js';
import { Observable } from '../observable.js';

/** @typedef {import('./publish.d.ts').Kiosk} Kiosk */

const IDLE_MILLISECONDS = 2000;
const BUSY_MILLISECONDS = 250;

/** @param {Kiosk | null} kiosk */
export function isPublishing(kiosk) {
	return Boolean(kiosk?.publication && !kiosk.publication.result);
}

/**
 * `kiosk` is null until the first answer. `look` asks again at once.
 * @param {AbortSignal} lifetime
 */
export function followKiosk(lifetime) {
	const kiosk = new Observable(/** @type {Kiosk | null} */ (null));
	let rest = new AbortController();
	lifetime.addEventListener('abort', () => rest.abort());
	whileVisible(async signal => {
		while (!signal.aborted) {
			rest = new AbortController();
			// The frame says so if the studio cannot be reached.
			kiosk.value = await get('/api/kiosk', {}, signal).catch(() => kiosk.value);
			await pause(isPublishing(kiosk.value) ? BUSY_MILLISECONDS : IDLE_MILLISECONDS, rest.signal);
		}
	}, lifetime);
	return { kiosk, look: () => rest.abort() };
}
