// What the page lays over the kiosk's picture: the thing that a click would edit, and the findings.

import { fill, h, plural } from '../dom.js';
import { fieldOf, findingText, untranslated } from '../editor/finding-words.js';
import { keyLabel } from '../editor/words.js';
import { icon } from '../icons.js';
import { ancestorsOf, coalesced, findings, nodeAt, outline, select } from '../store.js';
import { connection, edit, picture, shown } from './kiosk.js';

/** @import { Finding } from '../draft' */
/** @import { Region, StateReport } from './preview' */
/** @typedef {{region: Region, found: Finding[]}} Trouble */

/** For one thing. The top bar has them all. */
const MOST_LISTED = 3;

/** @param {HTMLElement} element @param {Region} region */
function place(element, { rect: [x, y, width, height] }) {
	const screen = picture.size.value;
	/** @param {number} pixels @param {number} whole */
	const percent = (pixels, whole) => `${Math.max(0, (100 * pixels) / whole)}%`;
	element.style.inset = [
		percent(y, screen.height),
		percent(screen.width - x - width, screen.width),
		percent(screen.height - y - height, screen.height),
		percent(x, screen.width),
	].join(' ');
	element.classList.toggle('at-top', y < screen.height / 10);
	element.classList.toggle('at-end', x > screen.width / 2);
}

/** @param {Region} region */
function nameOf({ section, key }) {
	if (section === outline.value.labels.section) return 'Built-in words';
	const title = nodeAt(section)?.title ?? section;
	return key && key !== 'title' ? `${title}: ${keyLabel(key)}` : title;
}

/** Outlines what lies under the pointer, and opens its form at a click. @param {() => boolean} isEditing @param {() => void} onEdit */
export function pointerOutline(isEditing, onEdit) {
	const label = h('span', { class: 'clipped', dir: 'auto' });
	const box = h('div', { class: 'preview-hover', hidden: true, 'aria-hidden': true }, label);
	/** @type {{x: number, y: number} | undefined} */
	let pointer;

	const update = coalesced(async () => {
		const region = pointer && isEditing() && (await connection.inspect(pointer.x, pointer.y));
		box.hidden = !region || !pointer;
		if (!region) return;
		label.textContent = nameOf(region);
		place(box, region);
	});
	picture.canvas.addEventListener('pointermove', event => {
		pointer = picture.pointOf(event);
		update();
	});
	picture.canvas.addEventListener('pointerleave', () => {
		pointer = undefined;
		box.hidden = true;
	});
	picture.canvas.addEventListener('click', async event => {
		const { x, y } = picture.pointOf(event);
		const region = isEditing() && (await connection.inspect(x, y));
		if (!region) return;
		onEdit();
		edit(region);
	});
	shown.watch(() => pointer && update());
	return box;
}

/**
 * Its own words if they show, or else its thing, or else the card that leads to that.
 * @param {Finding} finding @param {StateReport} state
 */
function regionOf({ section = '', key, language }, state) {
	const own = state.regions.filter(region => region.section === section);
	const words = own.find(region => region.key && region.key === key);
	if (section === outline.value.labels.section) return words;
	if (words && (!language || language === state.language)) return words;
	if (own.length) return own.findLast(region => !region.key) ?? own[0];
	const holders = ancestorsOf(section).map(node => node.section);
	const screen = state.regions.at(-1);
	return state.regions.find(region => region !== screen && !region.key && holders.includes(region.section));
}

/** @param {StateReport} state @returns {Trouble[]} */
function troublesOf(state) {
	/** @type {Map<Region, Finding[]>} */
	const found = new Map();
	for (const finding of findings.value) {
		// The form shows gaps, and knows at once when one is filled.
		const region = !untranslated(finding) && regionOf(finding, state);
		if (region) found.set(region, [...(found.get(region) ?? []), finding]);
	}
	return Array.from(found, ([region, list]) => ({ region, found: list }));
}

/** @param {Region} region @param {Finding} finding @param {() => void} onEdit */
function openFinding(region, finding, onEdit) {
	onEdit();
	if (region.section === finding.section) edit({ ...region, key: finding.key }, finding.language);
	else select(finding.section ?? region.section, { key: finding.key, language: finding.language });
}

/** @param {Finding} finding */
function placeOf(finding) {
	return [nodeAt(finding.section ?? '')?.title, fieldOf(finding)].filter(Boolean).join(' › ');
}

/** @param {Trouble} trouble @param {boolean} isWhole @param {() => void} onEdit */
function pin({ region, found }, isWhole, onEdit) {
	const [{ severity }] = found;
	const words = `${plural(found.length, 'finding')} for ${nameOf(region)}: ${found
		.slice(0, MOST_LISTED)
		.map(one => `${placeOf(one)}: ${findingText(one)}`)
		.join('\n')}`;
	const box = h(
		'div',
		{ class: `preview-trouble ${severity} ${isWhole ? 'whole' : ''}` },
		h(
			'button',
			{
				type: 'button',
				title: words,
				'aria-label': words,
				onclick: () => openFinding(region, found[0], onEdit),
			},
			icon(severity),
		),
	);
	place(box, region);
	return box;
}

/** `pins` lie over the picture, and `list` says the same in words. @param {() => void} onEdit */
export function findingMarks(onEdit) {
	const pins = h('div', { class: 'preview-pins' });
	const list = h('ul', { class: 'preview-findings', 'aria-label': 'Findings on this screen' });
	let drawn = '';

	const update = () => {
		const troubles = shown.value ? troublesOf(shown.value) : [];
		const summary = JSON.stringify([troubles, picture.size.value]);
		if (summary === drawn) return;
		drawn = summary;
		fill(
			pins,
			troubles.map(trouble => pin(trouble, trouble.region === shown.value?.regions.at(-1), onEdit)),
		);
		fill(
			list,
			troubles.flatMap(({ region, found }) =>
				found
					.slice(0, MOST_LISTED)
					.map(finding =>
						h(
							'li',
							{},
							h(
								'button',
								{
									type: 'button',
									class: `notice ${finding.severity}`,
									onclick: () => openFinding(region, finding, onEdit),
								},
								icon(finding.severity),
								h(
									'span',
									{ dir: 'auto' },
									h('strong', {}, placeOf(finding)),
									' ',
									findingText(finding),
								),
							),
						),
					),
			),
		);
	};
	shown.watch(update);
	findings.watch(update);
	return { pins, list };
}
