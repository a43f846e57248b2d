// The Visits page.

import { get, url } from '../api.js';
import { fill, h } from '../dom.js';
import { icon } from '../icons.js';
import { followKiosk } from '../publish/kiosk.js';
import { screenCard } from '../publish/screen.js';
import { slots } from '../slots.js';
import { coalesced } from '../store.js';
import { segmented } from '../widgets.js';
import { drawEmpty, drawReport, isEmpty } from './report.js';

/** @typedef {import('../publish/publish.d.ts').Kiosk} Kiosk */

const SPANS = [
	{ value: '7', label: '7 days' },
	{ value: '30', label: '30 days' },
	{ value: '365', label: 'A year' },
	{ value: '', label: 'All time' },
];
const REFRESH_MILLISECONDS = 15_000;

/** @param {Kiosk} kiosk @param {string} days */
function explainEmptiness({ status, onKiosk }, days) {
	if (!status && !onKiosk)
		return drawEmpty(
			'There is no kiosk on this computer',
			'Visits are counted on the kiosk. Open its own studio to see them, or copy them to a USB stick from its staff screen.',
		);
	if (days)
		return drawEmpty(
			'No visits in this time',
			'Visits that were counted while the kiosk’s clock was not set are only under All time.',
		);
	return drawEmpty(
		'No visits yet',
		'Each visit shows here within a minute. The kiosk keeps only counts: nothing about who came, or at what time of day.',
	);
}

/** @param {HTMLElement} host @param {AbortSignal} lifetime */
function show(host, lifetime) {
	const { kiosk } = followKiosk(lifetime);
	const [top, left, right, bottom] = [1, 2, 3, 4].map(() => h('div', { class: 'stack' }));
	const csv = h('a', { class: 'button', download: true }, icon('download'), 'Download CSV');
	let days = '';
	let drawn = '';
	let loaded = -Infinity;

	const load = coalesced(async () => {
		const span = days;
		const query = { days: span || undefined };
		/** @type {import('./visits.d.ts').Visits | Error} */
		const visits = await get('/api/visits', query, lifetime).catch(error => error);
		const fresh = JSON.stringify([visits, span, Boolean(kiosk.value?.status)]);
		if (!kiosk.value || fresh === drawn) return;
		drawn = fresh;
		const report = visits instanceof Error || isEmpty(visits) ? null : drawReport(visits);
		fill(
			top,
			report?.top ??
				(visits instanceof Error
					? drawEmpty('The counts cannot be read just now', visits.message)
					: explainEmptiness(kiosk.value, span)),
		);
		fill(left, report?.left);
		fill(right, report?.right);
		fill(bottom, report?.bottom);
		csv.href = url('/api/visits.csv', query);
		tools.hidden = !report && !span;
	});
	/** @param {string} chosen */
	const choose = chosen => {
		days = chosen;
		load();
	};
	const tools = h('div', { class: 'row', hidden: true }, segmented('Time', SPANS, days, choose), csv);

	host.append(
		h(
			'div',
			{ class: 'page visits' },
			h('div', { class: 'row' }, h('h1', { class: 'grow', tabindex: -1 }, 'Visits'), tools),
			top,
			h(
				'div',
				{ class: 'visits-columns' },
				left,
				h('div', { class: 'stack' }, screenCard(kiosk, lifetime), right),
			),
			bottom,
		),
	);
	kiosk.watch(latest => {
		if (!latest || performance.now() < loaded + REFRESH_MILLISECONDS) return;
		loaded = performance.now();
		load();
	}, lifetime);
}

export function mount() {
	slots.views.push({ name: 'visits', title: 'Visits', icon: 'chart', show });
}
