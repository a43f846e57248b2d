// The kiosk's screen as it is now, with a line about what is going on there.

import { pause, whileVisible } from '../api.js';
import { fill, h } from '../dom.js';
import { icon } from '../icons.js';

/** @typedef {import('./publish.d.ts').Kiosk} Kiosk */
/** @typedef {import('./publish.d.ts').Status} Status */

const REFRESH_MILLISECONDS = 3000;

/** @param {Status} status */
function describe(status) {
	if (status.showing === 'no-screen') return 'No screen';
	if (status.showing === 'closed') return 'Closed';
	if (status.showing === 'staff-screen') return 'Staff are there';
	return status.inUse ? 'A visitor is there' : 'Waiting for visitors';
}

/** @param {HTMLImageElement} picture @param {HTMLElement} excuse @param {AbortSignal} signal */
async function refresh(picture, excuse, signal) {
	const response = await fetch('/api/kiosk/screen', { signal });
	const old = picture.src;
	if (response.ok) picture.src = URL.createObjectURL(await response.blob());
	else fill(excuse, icon('screen'), h('p', {}, (await response.json()).error));
	picture.hidden = !response.ok;
	excuse.hidden = response.ok;
	if (response.ok) URL.revokeObjectURL(old);
}

/**
 * Hidden while no kiosk answers.
 * @param {import('../observable.js').Observable<Kiosk | null>} kiosk @param {AbortSignal} lifetime
 * @param {...import('../dom.js').Child} children
 */
export function screenCard(kiosk, lifetime, ...children) {
	const picture = h('img', { alt: 'What the kiosk’s screen shows now', hidden: true });
	const excuse = h('div', { class: 'kiosk-excuse' });
	const doing = h('span', { class: 'badge' });
	const card = h(
		'section',
		{ class: 'card dark stack kiosk-card' },
		h('div', { class: 'row' }, h('h2', { class: 'grow' }, 'On the kiosk now'), doing),
		h('div', { class: 'kiosk-screen' }, picture, excuse),
		...children,
	);
	let rest = new AbortController();
	let seen = '';
	kiosk.watch(latest => {
		const status = latest?.status;
		const scene = JSON.stringify([status?.exhibit.folder, status?.waiting, status?.showing]);
		card.hidden = !status;
		doing.textContent = status ? describe(status) : '';
		doing.classList.toggle('good', status?.showing === 'exhibit' && status.inUse);
		if (scene !== seen) rest.abort();
		seen = scene;
	}, lifetime);
	whileVisible(async signal => {
		while (!signal.aborted) {
			rest = new AbortController();
			// After a failure, the last picture stays until the next try.
			if (!card.hidden) await refresh(picture, excuse, signal).catch(() => undefined);
			await pause(REFRESH_MILLISECONDS, rest.signal);
		}
	}, lifetime);
	lifetime.addEventListener('abort', () => URL.revokeObjectURL(picture.src));
	return card;
}
