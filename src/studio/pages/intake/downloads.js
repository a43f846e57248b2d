// Saves things on the curator's computer.

import { ApiError, url } from '../api.js';
import { h } from '../dom.js';
import { allSaved, outline } from '../store.js';

/** A browser shows a refused download only as "failed", so the answer is looked at first. @param {string} path @param {import('../api.js').Query} query @param {AbortSignal} [signal] */
async function request(path, query, signal) {
	await allSaved();
	const address = url(path, { name: outline.value.exhibit.title, ...query });
	const response = await fetch(address, { signal });
	if (!response.ok) throw new ApiError(response.status, (await response.json()).error);
	return { address, response };
}

/** The browser fetches it again by itself, since it may be larger than memory. */
export async function downloadZip() {
	const trial = new AbortController();
	const { address } = await request('/api/zip', {}, trial.signal);
	trial.abort();
	h('a', { href: address, download: true }).click();
}

/** @param {string} format @param {string} language A further column; may be "". */
export async function downloadSheet(format, language) {
	const { response } = await request('/api/sheet', { format, language });
	const href = URL.createObjectURL(await response.blob());
	h('a', { href, download: `${outline.value.exhibit.title}.${format}` }).click();
	setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
