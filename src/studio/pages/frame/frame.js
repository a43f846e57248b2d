// The top bar, and beneath it the view that the address names.

import { get, post } from '../api.js';
import { fill, h } from '../dom.js';
import { showEditor } from '../editor/editor.js';
import { findingsButton } from '../editor/findings.js';
import { icon } from '../icons.js';
import { slots } from '../slots.js';
import { EDITOR, addressOf, outline, selection, view } from '../store.js';
import { attempt, iconButton, withMenu } from '../widgets.js';
import { historyButtons, showHistory } from './history.js';
import { saveStatus } from './save-status.js';
import { showShortcuts } from './shortcuts.js';

/** @import { View } from '../slots.js' */

/** @param {View} shown */
function tab({ name, title, icon: drawing }) {
	const link = h('a', { href: `#/${name}`, title }, icon(drawing), h('span', {}, title));
	view.watch(current => (link.ariaCurrent = current === name ? 'page' : null));
	if (name === EDITOR) selection.watch(selected => (link.href = addressOf(selected)));
	return link;
}

async function offerLogout() {
	const logOut = () => post('/api/logout').then(() => location.reload());
	if ((await get('/api/session')).kiosk)
		slots.exhibitMenu.push({ label: 'Log out', icon: 'close', run: logOut });
}

/** @param {View[]} views */
function topBar(views) {
	const name = h('span', { class: 'clipped', dir: 'auto' });
	outline.watch(({ exhibit }) => {
		name.textContent = exhibit.title;
		document.title = `${exhibit.title} – Vitrine studio`;
	});
	slots.exhibitMenu.push(
		{ label: 'History', icon: 'restart', run: showHistory },
		{ label: 'Keyboard shortcuts', icon: 'keyboard', run: showShortcuts },
	);
	offerLogout().catch(() => {});
	return h(
		'header',
		{ class: 'top-bar dark' },
		h('div', { class: 'brand' }, h('img', { src: '/mark.svg', alt: 'Vitrine studio' }), name),
		h('nav', { class: 'tabs', 'aria-label': 'Studio' }, views.map(tab)),
		h(
			'div',
			{ class: 'tools' },
			saveStatus(),
			historyButtons(),
			findingsButton(),
			withMenu(
				iconButton('more', 'More', () => {}),
				() => slots.exhibitMenu,
			),
			slots.toolbar,
		),
	);
}

export function showFrame() {
	const views = [{ name: EDITOR, title: 'Edit', icon: 'edit', show: showEditor }, ...slots.views];
	const main = h('main');
	let visit = new AbortController();
	document.body.prepend(topBar(views), main);
	view.watch(name => {
		const shown = views.find(other => other.name === name) ?? views[0];
		const host = h('div', { class: 'view' });
		visit.abort();
		visit = new AbortController();
		fill(main, host);
		attempt(() => shown.show(host, visit.signal));
	});
}
