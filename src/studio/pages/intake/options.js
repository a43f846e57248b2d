// What one thing that has arrived can become, given where the curator is.

import { get } from '../api.js';
import { kindDescription, kindName, keyLabel, languageName } from '../editor/words.js';
import { allNodes, ancestorsOf, keysOf, kindNamed, language, nodeAt, outline } from '../store.js';

/** @import { Key, OutlineNode, Section } from '../draft' */
/** @import { Choice, Item } from './intake' */
/**
 * `choice` is null for what is left out. With `targets`, one of those completes it.
 * @typedef {{label: string, choice: Partial<Choice>}} Target
 * @typedef {{id: string, label: string, note: string, icon: string, choice: Partial<Choice> | null, targets?: Target[]}} Option
 */
/**
 * @typedef {object} Surroundings
 * @property {OutlineNode} menu For new activities.
 * @property {OutlineNode[]} folders Those that take pictures, the nearest first.
 * @property {boolean} joins Whether pictures are meant for the first of those.
 * @property {Section[]} sections Those whose keys may name a file.
 */

const MOST_COMPARED = 24;
const FOR_ONE_PICTURE = ['puzzle', 'jigsaw', 'gallery', 'explore', 'find'];
const FOR_EACH_PICTURE = ['jigsaw', 'puzzle'];

/** A scene's or a gallery's own folder, or a sorting game's bin. @param {OutlineNode} node */
export function takesPictures({ type, path, picture, takesObjects }) {
	return Boolean(takesObjects || (type === 'activity' && picture?.startsWith(`${path}/`)));
}

/**
 * `isMeant` says that the curator has asked for pictures to join `section`.
 * @param {string} section @param {{isMeant: boolean, areLoose: boolean}} how @returns {Promise<Surroundings>}
 */
export async function surroundingsOf(section, { isMeant, areLoose }) {
	const lineage = [...ancestorsOf(section), nodeAt(section) ?? []].flat();
	const near = lineage.findLast(takesPictures);
	const names = new Set([lineage.at(-1)?.section ?? 'exhibit', 'exhibit']);
	return {
		menu: lineage.findLast(({ type }) => type === 'menu') ?? outline.value.exhibit,
		folders: [near ?? [], allNodes().filter(node => node !== near && takesPictures(node))].flat(),
		joins: Boolean(near && (isMeant || (areLoose && kindNamed(near.kind)?.isCollection))),
		sections: await Promise.all(Array.from(names, name => get('/api/section', { name }))),
	};
}

/** The server allows more, but photographs are no layers, and one picture makes no pairs. @param {Item} item @param {string} kind */
function makesSense({ kind: usual, type, members, samples }, kind) {
	if (kind === usual) return true;
	if (type === 'picture') return FOR_ONE_PICTURE.includes(kind);
	if (kind === 'compare' && members.length > MOST_COMPARED) return false;
	if (kindNamed(kind)?.isCollection) return kind === 'gallery' || members.length > 1;
	const hasBins = samples.some(path => path.split('/').length > 2);
	return (kind === 'sort' && hasBins) || !kindNamed(usual)?.isCollection;
}

/** @param {Item} item @returns {Option[]} */
function activityOptions(item) {
	const kinds = item.kinds.filter(kind => makesSense(item, kind));
	const arePhotographs = item.members.length > 1 && kindNamed(item.kind)?.isCollection;
	if (item.isMenu)
		return [
			{
				id: 'menu',
				label: 'Sub-menu',
				note: 'With all that it holds',
				icon: 'menu',
				choice: { as: 'activity' },
			},
		];
	return [
		...kinds
			.sort((a, b) => Number(b === item.kind) - Number(a === item.kind))
			.map(kind => ({
				id: kind,
				label: kindName(kind),
				note: kindDescription(kind),
				icon: kind,
				choice: /** @type {const} */ ({ as: 'activity', kind }),
			})),
		...(arePhotographs ? FOR_EACH_PICTURE : []).map(kind => ({
			id: `each ${kind}`,
			label: `A ${kindName(kind).toLowerCase()} each`,
			note: 'Every picture has its own place in the menu',
			icon: kind,
			choice: /** @type {const} */ ({ as: 'each', kind }),
		})),
	];
}

/** @param {Item} item @param {Section} section @returns {Target[]} */
function keyTargets({ type }, section) {
	const { node } = section;
	const isFirst = language.value === outline.value.languages[0];
	const languageOf = (/** @type {Key} */ key) =>
		key.takesLanguage && !isFirst && type !== 'font' ? language.value : '';
	return keysOf(section)
		.filter(key => key.kind === type || key.mayName === type)
		.map(key => ({
			label: `${keyLabel(key.name)}${languageOf(key) && ` in ${languageName(languageOf(key))}`}: ${node.title}`,
			choice: { section: node.section, key: key.name, language: languageOf(key) },
		}));
}

/** @param {Item} item @param {Surroundings} around @returns {Option[]} */
export function optionsFor(item, around) {
	const folders = item.members.length && !item.isMenu ? around.folders : [];
	/** @type {Option[]} */
	const others = [
		{
			id: 'into',
			label: 'Add to an activity',
			note: 'Join the pictures of a gallery, a scene or a game',
			icon: 'add',
			choice: { as: 'into' },
			targets: folders.map(({ title, section }) => ({ label: title, choice: { section } })),
		},
		{
			id: 'key',
			label: 'Use in a field',
			note: 'Such as a card’s picture, a recording or the logo',
			icon: 'edit',
			choice: { as: 'key' },
			targets: around.sections.flatMap(section => keyTargets(item, section)),
		},
		{
			id: 'file',
			label: 'Keep for later',
			note: 'Not shown until you choose it in a form',
			icon: 'folder',
			choice: { as: 'file' },
		},
	];
	return [...activityOptions(item), ...others.filter(({ targets }) => !targets || targets.length)];
}

/** No key names a bold or an italic: the kiosk finds it beside the regular one. @param {Item} item */
export const isFontStyle = ({ type, path }) =>
	type === 'font' && /-(Bold|Italic|BoldItalic)\.\w+$/.test(path);

/** @param {Item} item @param {Surroundings} around @param {Option[]} options */
export function usualOption(item, around, options) {
	const find = (/** @type {string | undefined | false} */ id) => options.find(option => option.id === id);
	const isForField = (item.type === 'font' && !isFontStyle(item)) || item.type === 'subtitles';
	return (
		find(around.joins && 'into') ??
		find(item.isMenu ? 'menu' : item.kind) ??
		find(isForField && 'key') ??
		find('file') ??
		options[0]
	);
}

/** @param {OutlineNode} node @returns {OutlineNode[]} */
const within = node => (node.children ?? []).flatMap(child => [child, ...within(child)]);

/** The titles of what has a name that these choices want. @param {{item: Item, choice: Choice}[]} chosen */
export function namesakes(chosen) {
	const fold = (/** @type {string} */ name) => name.normalize().toLowerCase().trim();
	const activities = allNodes().filter(({ type, path }) => type === 'activity' && path);
	return chosen.flatMap(({ item, choice: { as, name = item.name, section = '' } }) => {
		const wanted = new Set((as === 'activity' ? [name] : item.members).map(fold));
		const holder = nodeAt(section.split('/')[0]);
		const rivals = {
			activity: activities,
			each: activities,
			into: holder ? within(holder) : [],
			file: [],
			key: [],
		};
		return rivals[as].filter(node => node.path && wanted.has(fold(node.name))).map(node => node.title);
	});
}
