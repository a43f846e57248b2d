// Sorts a section's keys into groups, the usual ones first. A key that is new to these lists finds
// its place by its kind of value, so a new kind of activity needs no new form.

import { slots } from '../../slots.js';
import { takesQuestions } from '../actions.js';
import { LABELS, LOOK, LOOK_KEYS } from '../settings-pages.js';
import { contents, generalFindings, suggestions, unknownGroup } from './extras.js';
import { field, foldedGroup, group } from './field.js';
import { isFileKind } from './files.js';
import { labelGroups } from './labels.js';
import { languagesGroup } from './languages.js';
import { lookGroups } from './look.js';
import { QUESTION_KEYS, isAnswer, questionGroups } from './question.js';

/** @import { Key } from '../../draft' */
/** @import { SettingsPage } from '../settings-pages.js' */
/** @import { Form } from './binding.js' */

const FIRST = ['title', 'date', 'clue', 'text', 'photo', 'film', 'sound'];
const SELDOM = ['caption', 'subtitles', 'ambience', 'map', 'reach', 'fps', 'threshold', 'colour', 'format'];
const OF_PLACES = ['at', 'outline'];

/** The outline changes these, since files must move with them. */
const STRUCTURAL = ['type', 'menu'];

/** @param {Key} key */
const rank = key => (FIRST.includes(key.name) ? FIRST.indexOf(key.name) : FIRST.length);

/** @param {Form} form @param {Key} key */
function isSeldom(form, { name }) {
	const { type, takesPlaces } = form.section.value.node;
	return (
		SELDOM.includes(name) ||
		(OF_PLACES.includes(name) && type !== 'place') ||
		(name === 'role' && (Boolean(takesPlaces) || type === 'place'))
	);
}

/** @param {Form} form */
function usualGroups(form) {
	const { type } = form.section.value.node;
	const elsewhere = [...STRUCTURAL, ...(type === 'exhibit' ? [...LOOK_KEYS, 'languages'] : [])];
	const keys = form.keys.filter(key => !elsewhere.includes(key.name)).sort((a, b) => rank(a) - rank(b));
	const usual = keys.filter(key => !isSeldom(form, key));
	const fields = (/** @type {(key: Key) => boolean} */ test) =>
		usual.filter(test).map(key => field(form, key));
	const holdsQuestions = takesQuestions(form.section.value.node);
	return [
		type !== 'exhibit' && suggestions(form),
		group(
			'Words',
			fields(key => key.kind === 'text'),
		),
		type === 'exhibit' && languagesGroup(form),
		holdsQuestions && contents(form),
		group(
			type === 'exhibit' ? 'Between visitors' : 'Settings',
			fields(key => key.kind !== 'text' && !isFileKind(key.kind)),
		),
		...slots.formExtras.map(extra => extra(form.name, form.lifetime)),
		group(
			'Pictures and sound',
			fields(key => isFileKind(key.kind)),
		),
		foldedGroup(
			form,
			'More',
			keys.filter(key => isSeldom(form, key)),
		),
		!holdsQuestions && contents(form),
	];
}

/** @param {Form} form @param {SettingsPage | undefined} page */
export function groupsOf(form, page) {
	if (page === LOOK) return lookGroups(form);
	const troubles = [generalFindings(form), unknownGroup(form)];
	if (page === LABELS) return [...troubles, ...labelGroups(form)];
	if (form.section.value.node.type !== 'question' || !form.keys.some(isAnswer))
		return [...troubles, ...usualGroups(form)];
	const rest = form.keys.filter(key => !isAnswer(key) && !QUESTION_KEYS.includes(key.name));
	return [...troubles, ...questionGroups(form), foldedGroup(form, 'More', rest)];
}
