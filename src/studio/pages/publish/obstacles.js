// The draft's findings, as what stands in the way of publishing it.

import { h, plural } from '../dom.js';
import { findingText } from '../editor/finding-words.js';
import { icon } from '../icons.js';
import { addressOf, nodeAt, select } from '../store.js';

/** @typedef {import('../draft.d.ts').Finding} Finding */

const MOST_SHOWN = 30;

/** @param {Finding} finding */
function line(finding) {
	const { severity, section, key, language, file } = finding;
	/** @param {Event} event */
	const open = event => {
		event.preventDefault();
		select(section ?? 'exhibit', { key, language });
	};
	return h(
		'li',
		{ class: severity },
		icon(severity),
		h(
			'div',
			{},
			section &&
				h(
					'a',
					{ href: addressOf({ section, key }), onclick: open, dir: 'auto' },
					nodeAt(section)?.title || section,
				),
			!section && file && h('strong', { dir: 'auto' }, file),
			h('p', { dir: 'auto' }, findingText(finding)),
		),
	);
}

/** @param {Finding[]} findings */
function list(findings) {
	return [
		h('ul', { class: 'obstacles' }, findings.slice(0, MOST_SHOWN).map(line)),
		findings.length > MOST_SHOWN &&
			h('p', { class: 'help' }, `And ${findings.length - MOST_SHOWN} more.`),
	];
}

/** @param {Finding[]} findings */
export function drawMistakes(findings) {
	return findings.length > 0 && [h('h2', {}, 'What stands in the way'), ...list(findings)];
}

/** @param {Finding[]} findings */
export function drawAdvice(findings) {
	return (
		findings.length > 0 &&
		h(
			'details',
			{},
			h(
				'summary',
				{},
				plural(findings.length, 'note'),
				h('span', { class: 'muted' }, 'Notes never stop you publishing.'),
			),
			list(findings),
		)
	);
}
