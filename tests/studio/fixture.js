// A small exhibit with one of each sort of form, and the ways about the editor.

import assert from 'node:assert/strict';
import { PICTURE, eventually } from './rig.js';

/** @import { Page } from 'playwright-core' */

export const INI = `; Typed in Notepad.
[exhibit]
title = The coast
title[fr] = La côte
title[ar] = الساحل
languages = en, fr, ar

[harbour]
; Ask the archive about this one.
title = The harbour
title[fr] = Le port

[tides]
type = quiz

[tides/moon]
text = What moves the tide?
answer1 = The Moon
answer2 = The wind
right = 1
`;

export const FILES = {
	'exhibit.ini': INI,
	'01 harbour.png': PICTURE,
	'02 cliffs.png': PICTURE,
	'03 album.gallery/quay.png': PICTURE,
	'03 album.gallery/pier.png': PICTURE,
	'_photos/seal.png': PICTURE,
};

/** @param {Page} page @param {string} name */
export const box = (page, name) => page.getByRole('textbox', { name, exact: true });

/** @param {Page | import('playwright-core').Locator} within @param {string | RegExp} name */
export const button = (within, name) => within.getByRole('button', { name, exact: true });

/** @param {Page} page @param {string} title */
export const row = (page, title) => page.getByRole('treeitem', { name: new RegExp(`^${title}\\b`) });

/** @param {Page} page @param {string} title */
export const formFor = (page, title) =>
	page.getByRole('heading', { level: 1, name: title, exact: true }).waitFor();

/** @param {Page} page @param {string} opener @param {string} item */
export async function choose(page, opener, item) {
	await button(page, opener).first().click();
	await page.getByRole('menuitem', { name: item, exact: true }).click();
}

/** Waits for the outline to list these titles. @param {Page} page @param {string[]} titles */
export function outlineReads(page, titles) {
	return eventually(async () =>
		assert.deepEqual(await page.locator('.tree-row .grow > :first-child').allTextContents(), titles),
	);
}

/** @param {Page} page @param {string} name @param {string} value */
export function boxReads(page, name, value) {
	return eventually(async () => assert.equal(await box(page, name).inputValue(), value));
}

/** A JPEG with a title in its XMP. @param {Buffer} jpeg @param {string} title */
export function withTitle(jpeg, title) {
	const xmp = Buffer.from(`http://ns.adobe.com/xap/1.0/\0<x:xmpmeta xmlns:x="adobe:ns:meta/">
		<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
		<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/">
		<dc:title><rdf:Alt><rdf:li xml:lang="x-default">${title}</rdf:li></rdf:Alt></dc:title>
		</rdf:Description></rdf:RDF></x:xmpmeta>`);
	const marker = Buffer.from([0xff, 0xe1, 0, 0]);
	marker.writeUInt16BE(xmp.length + 2, 2);
	return Buffer.concat([jpeg.subarray(0, 2), marker, xmp, jpeg.subarray(2)]);
}
