// A control for each kind of value in the key tables.

import { fill, h } from '../../dom.js';
import { slots } from '../../slots.js';
import { allNodes, ancestorsOf, outline } from '../../store.js';
import { button, iconButton, segmented } from '../../widgets.js';
import { isInMenu } from '../actions.js';
import { humanise } from '../words.js';
import { fileChip, isFileKind } from './files.js';
import { connectTyping, textControl } from './text.js';

/** @import { Key, OutlineNode } from '../../draft' */
/** @import { Form } from './binding.js' */
/** @typedef {(form: Form, key: Key, label: string) => HTMLElement} Control */

const MOST_SEGMENTS = 3;
const NONE = 'none';

/** @type {Record<string, string>} */
const FLAG_SPELLINGS = { true: 'yes', on: 'yes', 1: 'yes', false: 'no', off: 'no', 0: 'no' };

/** @type {Control} */
function line(form, key, label) {
	const input = h('input', {
		'aria-label': label,
		placeholder: key.default,
		autocomplete: 'off',
		spellcheck: 'false',
	});
	connectTyping(input, form.bind(key.name));
	return input;
}

/** It is a text field, since a number field would hide a mistake that is in the file. @type {Control} */
function number(form, key, label) {
	const input = line(form, key, label);
	input.inputMode = key.kind === 'decimal' ? 'decimal' : 'numeric';
	return h(
		'div',
		{ class: 'number' },
		input,
		key.low !== key.high &&
			h('span', { class: 'help' }, `${key.low} to ${key.high?.toLocaleString('en')}`),
	);
}

/** @param {Form} form @param {Key} key @param {string} label @param {{value: string, label: string}[]} choices */
function dropDown(form, key, label, choices) {
	const binding = form.bind(key.name);
	const select = h('select', { 'aria-label': label, onchange: () => (binding.value = select.value) });
	binding.watch(value => {
		const known = choices.find(choice => choice.value.toLowerCase() === value.toLowerCase());
		const all = known ? choices : [...choices, { value, label: value }];
		if (select.length !== all.length || !known)
			fill(
				select,
				all.map(choice => h('option', { value: choice.value }, choice.label)),
			);
		select.value = known?.value ?? value;
	});
	return select;
}

/** @type {Control} */
function choice(form, key, label) {
	const names = key.choices ?? ['yes', 'no'];
	const choices = names.map(value => ({ value, label: humanise(value) }));
	if (names.length > MOST_SEGMENTS || !key.default || key.defaultNote)
		return dropDown(form, key, label, [{ value: '', label: 'Automatic' }, ...choices]);

	const binding = form.bind(key.name);
	const element = segmented(
		label,
		choices,
		'',
		value => (binding.value = value === key.default ? '' : value),
	);
	binding.watch(value => {
		const typed = value.toLowerCase() || (key.default ?? '');
		const chosen = key.kind === 'flag' ? (FLAG_SPELLINGS[typed] ?? typed) : typed;
		for (const radio of element.querySelectorAll('input')) radio.checked = radio.value === chosen;
	});
	return element;
}

/** As #rrggbb, or undefined if it is no colour. @param {string | undefined} text */
export function longColour(text = '') {
	const [, digits] = /^#([\da-f]{3}|[\da-f]{6})$/i.exec(text.trim()) ?? [];
	return digits && `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`.toLowerCase();
}

/** @type {Control} */
function colour(form, key, label) {
	const binding = form.bind(key.name);
	const well = h('input', {
		type: 'color',
		'aria-label': `Pick a colour for ${label}`,
		oninput: () => (binding.value = well.value),
	});
	binding.watch(value => {
		const shown = longColour(value || key.default);
		well.classList.toggle('unset', !shown);
		if (shown && shown !== well.value) well.value = shown;
	});
	return h('div', { class: 'colour' }, well, line(form, key, label));
}

/** @type {Control} */
function points(form, key, label) {
	const draw = button(
		key.high === 1 ? 'Put it on the picture…' : 'Draw it on the picture…',
		() => slots.drawPoints?.(form.name, key.name),
		{ icon: key.high === 1 ? 'marker' : 'outline' },
	);
	return h('div', { class: 'points' }, draw, line(form, key, label));
}

/** What a key may name. @param {Form} form @param {Key} key */
function candidates(form, key) {
	const activity = ancestorsOf(form.name).find(node => node.type === 'activity');
	/** @type {Record<string, (node: OutlineNode) => boolean>} */
	const tests = {
		activities: isInMenu,
		menus: node => node.type === 'menu',
		objects: node => node.section !== form.name && node.section.startsWith(`${activity?.section}/`),
	};
	return allNodes()
		.filter(tests[key.refersTo ?? ''] ?? (() => false))
		.map(node => ({ value: node.name, label: node.title }));
}

/** @type {Control} */
function reference(form, key, label) {
	if (!key.refersTo) return line(form, key, label);
	return dropDown(form, key, label, [
		{ value: '', label: humanise(key.defaultNote ?? 'nothing') },
		...candidates(form, key),
	]);
}

/** A list in the order of choosing. @type {Control} */
function references(form, key, label) {
	if (!key.refersTo) return line(form, key, label);
	const binding = form.bind(key.name);
	const listed = () =>
		binding.value
			.split(/[,،、，]/)
			.map(name => name.trim())
			.filter(Boolean);
	const chips = h('ol', { class: 'chips' });
	const adder = h('select', { 'aria-label': `Add to ${label}` });
	const add = button('Add', () => {
		if (adder.value)
			binding.value =
				adder.value === NONE
					? NONE
					: [...listed().filter(name => name !== NONE), adder.value].join(', ');
	});
	const update = () => {
		const all = [
			...candidates(form, key),
			...(key.refersTo === 'activities' ? [{ value: NONE, label: 'Only the invitation' }] : []),
		];
		const drop = (/** @type {string} */ name) => {
			binding.value = listed()
				.filter(other => other !== name)
				.join(', ');
			adder.focus();
		};
		fill(
			chips,
			listed().map(name => {
				const title =
					all.find(({ value }) => value.toLowerCase() === name.toLowerCase())?.label ?? name;
				return h(
					'li',
					{},
					h('span', { dir: 'auto' }, title),
					iconButton('close', `Remove ${title}`, () => drop(name)),
				);
			}),
		);
		fill(
			adder,
			h('option', { value: '' }, 'Choose…'),
			all
				.filter(({ value }) => !listed().includes(value))
				.map(one => h('option', { value: one.value }, one.label)),
		);
	};
	binding.watch(update);
	outline.watch(update, form.lifetime);
	return h('div', { class: 'stack' }, chips, h('div', { class: 'adder' }, adder, add));
}

/** @type {Record<string, Control | undefined>} */
const CONTROLS = {
	number,
	decimal: number,
	flag: choice,
	choice,
	colour,
	points,
	string: reference,
	names: references,
};

/** @param {Form} form @param {Key} key @param {string} language @param {string} label */
export function control(form, key, language, label) {
	if (key.kind === 'text') return textControl(form, key, language, label);
	if (isFileKind(key.kind)) return fileChip(form, key.name, language, key.kind, label);
	return (CONTROLS[key.kind] ?? line)(form, key, label);
}
