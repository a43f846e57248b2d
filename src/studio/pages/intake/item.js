// One thing that has arrived, with the controls that say what it becomes.

import { url } from '../api.js';
import { fill, h, plural, uniqueId } from '../dom.js';
import { thumbnail } from '../editor/thumbnail.js';
import { icon } from '../icons.js';
import { labelled, notice } from '../widgets.js';
import { optionsFor, usualOption } from './options.js';

/** @import { Choice, Item } from './intake' */
/** @import { Option, Surroundings } from './options.js' */

/** @type {Record<Item['type'], string>} */
const ICONS = {
	film: 'film',
	folder: 'folder',
	font: 'font',
	layered: 'picture',
	other: 'file',
	picture: 'picture',
	sound: 'sound',
	subtitles: 'labels',
};

/** @type {Option} */
const LEAVE_OUT = { id: 'nothing', label: 'Leave out', note: '', icon: 'close', choice: null };

/** @param {string} label @param {Option[]} options @param {Option} chosen @param {(option: Option) => void} onChoose */
export function optionCards(label, options, chosen, onChoose) {
	const name = uniqueId();
	const card = (/** @type {Option} */ option) =>
		h(
			'label',
			{},
			h('input', {
				type: 'radio',
				name,
				checked: option === chosen,
				autofocus: option === chosen,
				onchange: () => onChoose(option),
			}),
			icon(option.icon),
			h('span', {}, h('strong', {}, option.label), h('span', { class: 'help' }, option.note)),
		);
	return h(
		'div',
		{ class: 'options becomings', role: 'radiogroup', 'aria-label': label },
		options.map(card),
	);
}

/** @param {Option[]} options @param {Option} chosen @param {(option: Option) => void} onChoose */
function optionMenu(options, chosen, onChoose) {
	/** @type {HTMLSelectElement} */
	const menu = h(
		'select',
		{ onchange: () => onChoose(options[menu.selectedIndex]) },
		options.map(option => h('option', { selected: option === chosen }, option.label)),
	);
	return labelled('Becomes', menu);
}

/** Layers are shown together, as the scene that they make. @param {string} arrival @param {Item} item */
function samples(arrival, item) {
	const isScene = item.type === 'folder' && ['explore', 'find', 'runner'].includes(item.kind ?? '');
	const paths = isScene ? [item.path] : item.samples;
	const frames = paths.map(path =>
		thumbnail(undefined, ICONS[item.type], url('/api/thumbnail', { arrival, path })),
	);
	return h('div', { class: 'samples' }, frames.length ? frames : thumbnail(undefined, ICONS[item.type]));
}

/**
 * With `isAlone`, there is room to lay every option out.
 * @param {string} arrival @param {Item} item @param {Surroundings} around @param {boolean} isAlone
 */
export function itemChooser(arrival, item, around, isAlone) {
	const options = optionsFor(item, around);
	let option = usualOption(item, around, options);
	const name = h('input', { dir: 'auto', autocomplete: 'off', value: item.title });
	const target = h('select');
	const detail = h('div');
	const choose = (/** @type {Option} */ chosen) => {
		option = chosen;
		fill(
			target,
			option.targets?.map(({ label }) => h('option', {}, label)),
		);
		fill(
			detail,
			option.choice?.as === 'activity' && labelled('Title', name),
			option.targets && labelled(option.id === 'into' ? 'Activity' : 'Field', target),
		);
	};
	const count = item.type === 'folder' && item.members.length > 0 && plural(item.members.length, 'picture');
	const element = h(
		'div',
		{ class: `arrived ${isAlone ? 'alone' : ''}`, role: 'group', 'aria-label': item.name },
		samples(arrival, item),
		h(
			'div',
			{ class: 'arrived-fields' },
			h(
				'p',
				{ class: 'clipped' },
				h('strong', { dir: 'auto' }, item.path),
				count && h('span', { class: 'badge' }, count),
			),
			!isAlone && optionMenu([...options, LEAVE_OUT], option, choose),
			detail,
			item.problem && notice('advice', item.problem),
		),
		isAlone && optionCards('What it becomes', options, option, choose),
	);
	choose(option);
	return {
		element,
		/** None if it is left out. @returns {{item: Item, choice: Choice}[]} */
		chosen() {
			const aim = option.targets?.[target.selectedIndex].choice;
			const words = name.value.trim();
			const choice = {
				path: item.path,
				name: words && words !== item.title ? words : undefined,
				...option.choice,
				...aim,
			};
			return option.choice ? [{ item, choice: /** @type {Choice} */ (choice) }] : [];
		},
	};
}
