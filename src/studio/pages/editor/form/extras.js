// The parts of a form that are not its keys: what it holds, a picture's own words, and stray keys.

import { get } from '../../api.js';
import { fill, h, plural } from '../../dom.js';
import { addressOf, change, coalesced, findings, nodeAt, outline, setValues } from '../../store.js';
import { button, notice } from '../../widgets.js';
import { addQuestion, takesQuestions } from '../actions.js';
import { holdsSeveral, selectSeveral } from '../several.js';
import { thumbnailOf } from '../thumbnail.js';
import { keyLabel, typeName } from '../words.js';
import { findingNotice, group, troubles } from './field.js';
import { tileGrid } from './files.js';

/** @import { OutlineNode, Suggestions } from '../../draft' */
/** @import { Form } from './binding.js' */

/** @param {OutlineNode} node */
function childTile(node) {
	return h(
		'a',
		{ class: 'tile', href: addressOf(node) },
		thumbnailOf(node),
		h('span', { class: 'clipped', dir: 'auto' }, node.title || node.name),
		node.type === 'activity' && h('span', { class: 'clipped help' }, typeName(node)),
	);
}

/** @param {OutlineNode} node */
function selectButton(node) {
	return (
		holdsSeveral(node) &&
		button('Select several…', () => selectSeveral(nodeAt(node.section) ?? node), { icon: 'check' })
	);
}

/** @param {OutlineNode} quiz */
function questionList(quiz) {
	const link = (/** @type {OutlineNode} */ node) =>
		h('li', {}, h('a', { href: addressOf(node), dir: 'auto' }, node.title || node.name));
	return group(
		'Questions',
		quiz.children?.length ? h('ol', { class: 'questions' }, quiz.children.map(link)) : null,
		h(
			'div',
			{ class: 'row' },
			button('Add a question', () => addQuestion(quiz), { icon: 'add', kind: 'primary' }),
			selectButton(quiz),
		),
	);
}

/** @param {Form} form */
export function contents(form) {
	const element = h('div', { class: 'passive' });
	let shown = '';
	outline.watch(() => {
		const node = nodeAt(form.name);
		const children = node?.children ?? [];
		if (
			!node ||
			shown ===
				(shown = JSON.stringify(children.map(child => [child.section, child.title, child.picture])))
		)
			return;
		fill(
			element,
			takesQuestions(node)
				? questionList(node)
				: children.length > 0 &&
						group(
							'Inside',
							holdsSeveral(node) && h('div', {}, selectButton(node)),
							tileGrid(children, childTile),
						),
		);
	}, form.lifetime);
	return element;
}

/** @param {Form} form @param {Suggestions['suggestions']} all */
function offer(form, all) {
	const own = all.filter(({ section }) => section === form.name);
	const pictures = new Set(all.map(({ section }) => section)).size;
	const element = notice(
		'good',
		h(
			'p',
			{},
			own.length === all.length
				? 'This picture came with words of its own.'
				: `${plural(pictures, 'picture')} came with words of ${pictures === 1 ? 'its' : 'their'} own.`,
		),
		own.length > 0 &&
			h(
				'dl',
				{},
				own.flatMap(({ key, value }) => [
					h('dt', {}, keyLabel(key)),
					h('dd', { dir: 'auto' }, value),
				]),
			),
		h(
			'div',
			{ class: 'row' },
			button('Use these words', () => change('/api/suggestions', { section: form.name })),
		),
	);
	element.classList.add('offer');
	return element;
}

/** @param {Form} form */
export function suggestions(form) {
	const element = h('div', { class: 'passive' });
	let shown = '[]';
	const update = coalesced(async () => {
		/** @type {Suggestions} */
		const { suggestions: all } = await get('/api/suggestions', { section: form.name }, form.lifetime);
		if (shown !== (shown = JSON.stringify(all))) fill(element, all.length > 0 && offer(form, all));
	});
	// Reading a gallery's files is costly, so it is asked again only when a key comes or goes.
	let keys = '';
	form.section.watch(({ values, revision }) => {
		if (keys !== (keys = JSON.stringify([Object.keys(values), element.hasChildNodes() && revision])))
			update().catch(() => {});
	}, form.lifetime);
	return element;
}

/** Findings that concern no field of this form. @param {Form} form */
export function generalFindings(form) {
	const element = h('div', { class: 'troubles' });
	const hasField = (/** @type {string} */ key) =>
		!['type', 'menu'].includes(key) &&
		(key in form.section.value.values || form.section.value.keys.includes(key));
	findings.watch(all => {
		fill(
			element,
			all.filter(({ section, key = '' }) => section === form.name && !hasField(key)).map(findingNotice),
		);
	}, form.lifetime);
	return element;
}

/** @param {import('../../draft').Section} section */
export function unknownKeys({ values, keys }) {
	return Object.keys(values).filter(key => !keys.includes(key) && !['type', 'menu'].includes(key));
}

/** What a text editor has left, such as a misspelt key. @param {Form} form */
export function unknownGroup(form) {
	const entry = (/** @type {string} */ key) => {
		const bindings = Object.keys(form.section.value.values[key]).map(language =>
			form.bind(key, language),
		);
		const element = h(
			'div',
			{ class: 'key', 'data-key': key },
			h(
				'div',
				{ class: 'row key-name' },
				h('span', { class: 'grow' }, key),
				button('Remove', () => setValues(bindings.map(one => one.edit('')))),
			),
			bindings.map(one => h('blockquote', { dir: 'auto' }, one.value)),
		);
		element.append(troubles(form, key, element));
		return element;
	};
	return group('Not understood', unknownKeys(form.section.value).map(entry));
}
