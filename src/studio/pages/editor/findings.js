// What `vitrine check` has found, counted in the top bar and listed in one place.

import { fill, h, plural } from '../dom.js';
import { offerUndo } from '../frame/history.js';
import { icon } from '../icons.js';
import { ancestorsOf, change, findings, findingsComplete, nodeAt, outline, select } from '../store.js';
import { ask, button, lifetimeOf, notice, openDialog } from '../widgets.js';
import { fieldOf, findingText, untranslated } from './finding-words.js';
import { languageName } from './words.js';

/** @import { Finding } from '../draft' */

const AT_A_TIME = 100;

/** The worst finding in or beneath each section. @returns {Map<string, Finding['severity']>} */
export function severities() {
	const worst = new Map();
	for (const { section, severity } of findings.value.filter(one => !untranslated(one))) {
		if (!section) continue;
		const within = ancestorsOf(section)
			.slice(1)
			.map(node => node.section);
		for (const name of [section, ...within]) if (worst.get(name) !== 'error') worst.set(name, severity);
	}
	return worst;
}

/** @param {Finding} finding */
function placeOf(finding) {
	const { section = '', language } = finding;
	const titles = [...ancestorsOf(section).slice(1), nodeAt(section)].map(node => node?.title);
	return [...titles, fieldOf(finding), language && languageName(language)].filter(Boolean).join(' › ');
}

/** @param {string} path */
async function deleteFile(path) {
	offerUndo(`Deleted ${path}.`, await change('/api/delete', { paths: [path] }));
}

/** @param {() => void} close */
async function deleteUnused(close) {
	const paths = outline.value.strayFiles;
	const count = plural(paths.length, 'unused file');
	const body = h(
		'ul',
		{ tabindex: 0 },
		paths.map(path => h('li', { class: 'clipped' }, path)),
	);
	if (!(await ask({ title: `Delete ${count}?`, body, agree: 'Delete', danger: true }))) return;
	const done = await change('/api/delete', { paths });
	close();
	offerUndo(`Deleted ${count}.`, done);
}

/** @param {Finding} finding @param {() => void} close */
function entry(finding, close) {
	const { section, key, language, file, severity } = finding;
	const show = () => {
		close();
		select(section ?? 'exhibit', { key, language });
	};
	const isStrayFile = file && outline.value.strayFiles.includes(file);
	return h(
		'li',
		{ class: `finding ${severity}` },
		icon(severity),
		h(
			'div',
			{ class: 'grow' },
			h('span', { class: 'unseen' }, severity === 'error' ? 'To mend: ' : 'Note: '),
			h('strong', {}, section ? placeOf(finding) : file),
			h('p', {}, findingText(finding)),
		),
		isStrayFile ? button('Delete the file', () => deleteFile(file)) : section && button('Show', show),
	);
}

function verdict() {
	const errors = findings.value.filter(finding => finding.severity === 'error').length;
	const advice = findings.value.length - errors;
	if (errors)
		return {
			severity: /** @type {const} */ ('error'),
			brief: `${errors} to mend`,
			whole: `${plural(errors, 'problem')} to mend before visitors can see this exhibit.`,
		};
	if (advice)
		return {
			severity: /** @type {const} */ ('advice'),
			brief: plural(advice, 'note'),
			whole: 'Nothing has to be mended. These notes are yours to judge.',
		};
	return findingsComplete.value
		? { severity: /** @type {const} */ ('good'), brief: 'No problems', whole: 'Ready for visitors.' }
		: { severity: /** @type {const} */ ('good'), brief: 'Checking', whole: 'Nothing found so far.' };
}

export function showFindings() {
	const summary = h('div', { class: 'stack', role: 'status' });
	const list = h('ul', { class: 'findings' });
	let limit = AT_A_TIME;
	const more = button('Show more', () => {
		limit += AT_A_TIME;
		update();
	});
	const tidy = button('Delete all unused files…', () => deleteUnused(() => dialog.close()), {
		icon: 'delete',
	});
	const dialog = openDialog({
		title: 'Checks',
		body: [summary, list, h('div', { class: 'row' }, more, tidy)],
		wide: true,
	});
	outline.watch(({ strayFiles }) => (tidy.hidden = strayFiles.length < 2), lifetimeOf(dialog));
	const summarise = () => {
		const { severity, whole } = verdict();
		fill(
			summary,
			notice(severity, whole),
			!findingsComplete.value &&
				h(
					'p',
					{ class: 'help' },
					'Vitrine is still playing through your latest changes, in every language.',
				),
		);
	};
	const update = () => {
		summarise();
		fill(
			list,
			findings.value.slice(0, limit).map(finding => entry(finding, () => dialog.close())),
		);
		more.hidden = findings.value.length <= limit;
	};
	findings.watch(update, lifetimeOf(dialog));
	findingsComplete.watch(summarise, lifetimeOf(dialog));
}

export function findingsButton() {
	const element = button('', showFindings, { kind: 'quiet' });
	element.classList.add('findings-button');
	const update = () => {
		const { severity, brief } = verdict();
		element.dataset.severity = findings.value.length || findingsComplete.value ? severity : 'unknown';
		element.ariaLabel = element.title = `Checks: ${brief}`;
		fill(element, icon(severity === 'good' ? 'shield' : severity), h('span', {}, brief));
	};
	findings.watch(update);
	findingsComplete.watch(update);
	return element;
}
