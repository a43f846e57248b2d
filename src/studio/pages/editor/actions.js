// What can be done to a part of the outline: add, rename, move, change its kind, delete.

import { get } from '../api.js';
import { h } from '../dom.js';
import { offerUndo } from '../frame/history.js';
import { icon } from '../icons.js';
import { slots } from '../slots.js';
import {
	allNodes,
	ancestorsOf,
	change,
	kindNamed,
	nodeAt,
	parentOf,
	schema,
	select,
	selectAfterwards,
	selection,
} from '../store.js';
import { announce, button, labelled, openDialog } from '../widgets.js';
import { kindDescription, kindName, typeIcon } from './words.js';

/** @import { OutlineNode, Section } from '../draft' */
/** @import { MenuItem } from '../widgets.js' */

/** @param {OutlineNode} node */
export const holdsActivities = node => node.type === 'menu' || node.type === 'exhibit';

/** @param {OutlineNode} node */
export const isInMenu = node => node.type === 'menu' || node.type === 'activity';

/** @param {OutlineNode} node */
export const takesQuestions = node =>
	node.type === 'activity' && Boolean(kindNamed(node.kind)?.hasSectionObjects);

/** @param {OutlineNode} node */
export const canChange = node => !node.fixed && node.type !== 'exhibit' && node.type !== 'labels';

/**
 * Opens a dialog whose main button runs `run`. A refusal shows in the dialog, which stays open.
 * @param {string} title @param {import('../dom.js').Child} body @param {string} verb @param {() => Promise<unknown>} run
 * @param {(result: any) => void} [after] Runs once the dialog has given the focus back.
 */
export function prompt(title, body, verb, run, after) {
	const agree = async () => {
		const result = await run();
		dialog.close();
		after?.(result);
	};
	const actions = [button('Cancel', () => dialog.close()), button(verb, agree, { kind: 'primary' })];
	const dialog = openDialog({ title, body, actions, submits: true });
}

/** @param {string} label @param {{value: string, icon: string, name: string, note?: string}[]} options @param {string | undefined} chosen */
export function optionList(label, options, chosen) {
	const element = h(
		'div',
		{ class: 'options', role: 'radiogroup', 'aria-label': label },
		options.map(({ value, icon: drawing, name, note }) =>
			h(
				'label',
				{},
				h('input', {
					type: 'radio',
					name: 'option',
					value,
					checked: value === chosen,
					autofocus: value === chosen,
				}),
				icon(drawing),
				h('span', {}, h('strong', { dir: 'auto' }, name), note && h('span', { class: 'help' }, note)),
			),
		),
	);
	return {
		element,
		value: () => /** @type {HTMLInputElement | null} */ (element.querySelector(':checked'))?.value,
	};
}

/** @param {string} what @param {object} request */
function add(what, request) {
	const input = h('input', { dir: 'auto', autocomplete: 'off' });
	prompt(
		`Add a ${what}`,
		labelled('Title', input, 'You can change it at any time.'),
		'Add',
		() => change('/api/add', { ...request, values: input.value.trim() ? { title: input.value } : {} }),
		({ section }) => select(section, { key: 'text' }),
	);
}

/**
 * Its words come first, to give it its name. Votes are kept under that, so a plain "question 2"
 * could inherit those of one that was deleted.
 * @param {OutlineNode} quiz
 */
export function addQuestion(quiz) {
	const input = h('input', { dir: 'auto', autocomplete: 'off' });
	const ask = () => {
		if (!input.value.trim()) throw new Error('Type the question first.');
		return change('/api/add', { type: 'question', parent: quiz.section, values: { text: input.value } });
	};
	prompt(
		'Add a question',
		labelled('Question', input, 'Its answers come next.'),
		'Add',
		ask,
		({ section }) => select(section, { key: 'answer1' }),
	);
}

/** New things go into the menu that the selection is in. @returns {MenuItem[]} */
export function addItems() {
	const { section } = selection.value;
	const lineage = [...ancestorsOf(section), nodeAt(section) ?? []].flat();
	const parent = lineage.findLast(holdsActivities)?.section ?? 'exhibit';
	const quiz = lineage.find(takesQuestions);
	const kinds = schema.value.kinds.filter(kind => kind.needsNoPictures);
	return [
		...slots.addMenu,
		...(quiz ? [{ label: 'Question…', icon: 'add', run: () => addQuestion(quiz) }] : []),
		...kinds.map(({ name: kind }) => ({
			label: `${kindName(kind)}…`,
			icon: kind,
			run: () => add(kindName(kind).toLowerCase(), { type: 'activity', kind, parent }),
		})),
		{ label: 'Sub-menu…', icon: 'menu', run: () => add('sub-menu', { type: 'menu', parent }) },
	];
}

/** @param {OutlineNode} node */
export function rename(node) {
	const show = selectAfterwards();
	const isStray = node.type === 'stray';
	const input = h('input', { dir: 'auto', autocomplete: 'off', value: isStray ? node.section : node.name });
	const help = isStray
		? 'Give the name of what these words belong to, such as harbour or oak-wood/fox.'
		: 'Its files and its counts of visits go by this name. Visitors see its title instead, if it has one.';
	prompt(
		`Rename “${node.title}”`,
		labelled('Name', input, help),
		'Rename',
		() => change('/api/rename', { section: node.section, name: input.value }),
		done => show(done.section),
	);
	input.select();
}

/** @param {OutlineNode} node @param {OutlineNode} parent @param {OutlineNode} [before] */
export async function move(node, parent, before) {
	const show = selectAfterwards();
	const elsewhere = parent.section !== parentOf(node.section)?.section;
	const done = await change('/api/move', {
		section: node.section,
		parent: elsewhere ? parent.section : undefined,
		before: before?.section ?? null,
	});
	const siblings = nodeAt(parent.section)?.children ?? [];
	const position = siblings.findIndex(other => other.section === (done.section ?? node.section)) + 1;
	show(done.section);
	announce(`${node.title} is now ${position} of ${siblings.length} in ${parent.title}`);
}

/** @param {OutlineNode} node @param {number} offset */
export function neighbour(node, offset) {
	const siblings = parentOf(node.section)?.children ?? [];
	return siblings[siblings.findIndex(other => other.section === node.section) + offset];
}

/** @param {OutlineNode} node @param {1 | -1} step */
export async function nudge(node, step) {
	const parent = parentOf(node.section);
	if (parent && neighbour(node, step)) await move(node, parent, neighbour(node, step < 0 ? -1 : 2));
}

/** Whether both are folders of pictures, of one kind. @param {OutlineNode} one @param {OutlineNode | undefined} other */
function isLike(one, other) {
	const isFolder = Boolean(one.path) && !one.children?.some(child => child.fixed);
	return isFolder && one.kind === other?.kind && Boolean(kindNamed(one.kind)?.isCollection);
}

/** Whether `parent` is a menu that could hold it, another bin of its sorting game, or another gallery. @param {OutlineNode} node @param {OutlineNode} parent */
export function canHold(parent, node) {
	const home = parentOf(node.section);
	if (parent.section === home?.section) return true;
	if (isInMenu(node))
		return (
			holdsActivities(parent) &&
			![parent, ...ancestorsOf(parent.section)].some(({ section }) => section === node.section)
		);
	const activityOf = (/** @type {OutlineNode} */ part) => ancestorsOf(part.section).findLast(isInMenu);
	if (node.type === 'object' && isLike(parent, home)) return true;
	return Boolean(parent.takesObjects) && !node.takesObjects && activityOf(parent) === activityOf(node);
}

/** @param {OutlineNode[]} nodes They have one parent. */
export function otherHomes(nodes) {
	const home = parentOf(nodes[0].section);
	return allNodes().filter(other => other !== home && nodes.every(node => canHold(other, node)));
}

/** @param {OutlineNode} home */
export const homeOption = home => ({
	value: home.section,
	icon: typeIcon(home),
	name: home.type === 'exhibit' ? 'The first menu' : home.title,
});

/** @param {OutlineNode} node */
function moveElsewhere(node) {
	const homes = otherHomes([node]);
	const list = optionList('Where to', homes.map(homeOption), homes[0].section);
	prompt(`Move “${node.title}”`, list.element, 'Move', () =>
		move(node, nodeAt(list.value() ?? '') ?? homes[0]),
	);
}

/** @param {OutlineNode} node */
export async function changeKind(node) {
	/** @type {Section} */
	const { kinds = [] } = await get('/api/section', { name: node.section });
	const names = [...new Set([node.kind ?? [], kinds].flat())];
	const options = names.map(kind => ({
		value: kind,
		icon: kind,
		name: kindName(kind),
		note: kindDescription(kind),
	}));
	const list = optionList('Kind', options, node.kind);
	const note = h(
		'p',
		{ class: 'help' },
		'Only the kinds that suit its files are listed. Undo brings back any settings that the new kind has no use for.',
	);
	prompt(`What should “${node.title}” be?`, [list.element, note], 'Change', async () => {
		if (list.value() !== node.kind)
			await change('/api/kind', { section: node.section, kind: list.value() });
	});
}

/** It asks nothing, since it can be undone. @param {OutlineNode} node */
export async function remove(node) {
	const show = selectAfterwards();
	const next = neighbour(node, 1) ?? neighbour(node, -1) ?? parentOf(node.section);
	const done = await change('/api/delete', { sections: [node.section] });
	show(next && nodeAt(next.section) ? next.section : 'exhibit');
	offerUndo(`Deleted “${node.title}”.`, done);
}

/** @param {OutlineNode} node @returns {MenuItem[]} */
export function menuFor(node) {
	const extras = slots.sectionMenus.flatMap(items => items(node.section));
	if (!canChange(node)) return extras;
	return [
		{ label: 'Rename…', icon: 'edit', run: () => rename(node) },
		node.type === 'activity' && {
			label: 'Change kind…',
			icon: typeIcon(node),
			run: () => changeKind(node),
		},
		{ label: 'Move earlier', icon: 'up', disabled: !neighbour(node, -1), run: () => nudge(node, -1) },
		{ label: 'Move later', icon: 'down', disabled: !neighbour(node, 1), run: () => nudge(node, 1) },
		otherHomes([node]).length > 0 && {
			label: 'Move to…',
			icon: 'folder',
			run: () => moveElsewhere(node),
		},
		...extras,
		{ label: 'Delete', icon: 'delete', danger: true, run: () => remove(node) },
	].filter(item => item !== false);
}
