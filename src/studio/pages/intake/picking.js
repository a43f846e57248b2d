// Gets files from the curator's computer, by its own chooser or from a drop.

import { h } from '../dom.js';

/** A path that ends with "/" is an empty folder, which may be a sorting game's bin. @typedef {{path: string, file: Blob}} Picked */

/** The server would pass these over, and a hidden folder may be huge. @param {string} name */
const isHidden = name => name.startsWith('.') && !name.endsWith('.icloud');

/** A tablet calls every photograph that it takes "image.jpg". @param {Picked[]} picked */
function withDistinctPaths(picked) {
	/** @type {Set<string>} */
	const taken = new Set();
	/** @type {Map<string, number>} */
	const numbers = new Map();
	return picked.map(({ path: wanted, file }) => {
		let path = wanted;
		while (taken.has(path.toLowerCase()) && !path.endsWith('/')) {
			numbers.set(wanted, (numbers.get(wanted) ?? 1) + 1);
			path = wanted.replace(/(\.[^./]*)?$/, ending => ` ${numbers.get(wanted)}${ending}`);
		}
		taken.add(path.toLowerCase());
		return { path, file };
	});
}

/** @param {Iterable<File>} files */
function fromFiles(files) {
	const all = Array.from(files, file => ({ path: file.webkitRelativePath || file.name, file }));
	return withDistinctPaths(all.filter(({ path }) => !path.split('/').some(isHidden)));
}

/**
 * Must be called from a press. Resolves to none if the curator thinks better of it.
 * @param {{accept?: string, multiple?: boolean, webkitdirectory?: boolean}} options
 * @returns {Promise<Picked[]>}
 */
export async function pick(options) {
	const input = h('input', { type: 'file', hidden: true, ...options });
	// Safari loses the choice of an input that is not on the page.
	document.body.append(input);
	await new Promise(resolve => {
		input.addEventListener('change', resolve);
		input.addEventListener('cancel', resolve);
		input.click();
	});
	input.remove();
	return fromFiles(input.files ?? []);
}

/** A reader gives only so many at a time. @param {FileSystemDirectoryEntry} folder */
async function childrenOf(folder) {
	const reader = folder.createReader();
	const children = [];
	for (;;) {
		/** @type {FileSystemEntry[]} */
		const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
		if (!some.length) return children;
		children.push(...some);
	}
}

/** @param {FileSystemEntry} entry @param {string} above @returns {Promise<Picked[]>} */
async function walk(entry, above) {
	const path = above + entry.name;
	if (isHidden(entry.name)) return [];
	if (entry.isFile) {
		const file = /** @type {FileSystemFileEntry} */ (entry);
		return [{ path, file: await new Promise((resolve, reject) => file.file(resolve, reject)) }];
	}
	const children = await childrenOf(/** @type {FileSystemDirectoryEntry} */ (entry));
	const inside = (await Promise.all(children.map(child => walk(child, `${path}/`)))).flat();
	return inside.length ? inside : [{ path: `${path}/`, file: new Blob() }];
}

/** Must be called during the drop's own event. @param {DataTransfer} transfer */
export async function dropped(transfer) {
	const entries = Array.from(transfer.items, item => item.webkitGetAsEntry()).filter(
		entry => entry !== null,
	);
	if (!entries.some(entry => entry.isDirectory)) return fromFiles(transfer.files);
	return withDistinctPaths((await Promise.all(entries.map(entry => walk(entry, '')))).flat());
}
