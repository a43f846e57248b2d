// Sends changes in the order in which they were made, and keeps each until the server has it.

import { ApiError, get, lockedOut, online, pause, post } from '../api.js';
import { Observable } from '../observable.js';
import { RETRY_MILLISECONDS, outline, refresh, takeState } from './mirror.js';

/** @import { Done, ValueEdit } from '../draft' */

/** @typedef {{section: string, key: string, language: string}} Place */
/**
 * A value on its way. Once it has a `request`, the server may have it, so it no longer changes.
 * @typedef {Place & {value: string, was?: string, request?: string}} Typed
 */
/**
 * A value that was refused, and waits for the curator. `theirs` is what someone else has put there.
 * @typedef {Typed & {reason: string, status: number, theirs?: string}} Held
 */
/**
 * @typedef {object} Step
 * @property {string} path
 * @property {object | (() => object)} body
 * @property {(done: Done) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {string} request
 */

const STORAGE_KEY = 'vitrine-unsaved';
const EDIT_TIME_LIMIT = 15_000;

/** Beyond being offline: logged out, too fast, or busy. All of them pass. */
const PASSING = [0, 401, 408, 429, 502, 503, 504];

const tab = uniqueText();

/** @type {(Typed | Step)[]} */
const queue = [];
let sending = false;

/** The revision that each value's last save made, so that an older reading is not shown. @type {Map<string, number>} */
const savedAt = new Map();

/** `stuck` is why the first in the queue has yet to be saved. */
export const saving = new Observable({ waiting: 0, stuck: '', held: /** @type {Held[]} */ ([]) });

function uniqueText() {
	return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** @param {Place} place */
function idOf({ section, key, language }) {
	return JSON.stringify([section, key, language]);
}

/** @param {Place} a @param {Place} b */
export function samePlace(a, b) {
	return a.section === b.section && a.key === b.key && a.language === b.language;
}

function typedInQueue() {
	return queue.filter(job => 'value' in job);
}

/** @param {{stuck?: string, held?: Held[]}} [news] */
function report(news) {
	saving.value = { ...saving.value, ...news, waiting: queue.length };
	try {
		sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...saving.value.held, ...typedInQueue()]));
	} catch {
		// Storage is full or forbidden. The warning on leaving the page still stands.
	}
}

/** The latest value typed there that the server does not have. @param {Place} place */
export function unsavedValue(place) {
	return [...typedInQueue(), ...saving.value.held].findLast(typed => samePlace(typed, place))?.value;
}

/** Whether a reading from that revision misses a save made here. @param {Place} place @param {number} revision */
export function isStale(place, revision) {
	return revision < (savedAt.get(idOf(place)) ?? 0);
}

/** @param {Typed} typed */
async function sendTyped(typed) {
	const { section, key, language } = typed;
	typed.was ??= (await get('/api/section', { name: section })).values[key]?.[language] ?? '';
	typed.request ??= uniqueText();
	const edits = [{ section, key, language, value: typed.value, was: typed.was }];
	/** @type {Done} */
	const done = await post(
		'/api/edit',
		{ edits, tab, request: typed.request },
		AbortSignal.timeout(EDIT_TIME_LIMIT),
	);
	savedAt.set(idOf(typed), done.state.revision);
	takeState(done.state);
}

/** @param {Step} step */
async function sendStep(step) {
	if (typeof step.body === 'function') step.body = step.body();
	const done = await post(step.path, { request: step.request, ...step.body });
	if (done?.state) takeState(done.state);
	await refresh().catch(() => {});
	step.resolve(done);
}

/** Sets a refused value aside, with whatever was typed there since. @param {Typed} typed @param {ApiError} error */
function hold(typed, error) {
	const value = unsavedValue(typed) ?? typed.value;
	const theirs = error.body?.conflict?.value;
	for (const later of typedInQueue().slice(1)) {
		if (samePlace(later, typed)) queue.splice(queue.indexOf(later), 1);
	}
	if (theirs !== value)
		report({
			held: [
				...saving.value.held,
				{ ...typed, request: undefined, value, theirs, reason: error.message, status: error.status },
			],
		});
}

/** Resolves to whether the job is over, for better or worse. @param {Typed | Step} job */
async function send(job) {
	try {
		await ('value' in job ? sendTyped(job) : sendStep(job));
	} catch (thrown) {
		const error = thrown instanceof ApiError ? thrown : new ApiError(500, String(thrown));
		if (PASSING.includes(error.status)) {
			report({ stuck: error.message });
			return false;
		}
		if ('value' in job) hold(job, error);
		else job.reject(error);
	}
	return true;
}

async function drain() {
	report();
	if (sending) return;
	sending = true;
	while (queue.length) {
		if (await send(queue[0])) {
			queue.shift();
			report({ stuck: '' });
		} else {
			await pause(RETRY_MILLISECONDS);
		}
	}
	sending = false;
}

/** @param {Typed} typed */
function enqueue(typed) {
	const last = queue.at(-1);
	if (last && 'value' in last && !last.request && samePlace(last, typed)) last.value = typed.value;
	else queue.push(typed);
	drain();
}

/** Ends a refusal, by sending the curator's value again or by dropping it. @param {Held} held @param {boolean} keepMine */
export function settle(held, keepMine) {
	const { section, key, language, was, theirs } = held;
	const value = unsavedValue(held) ?? held.value;
	saving.value.held = saving.value.held.filter(other => !samePlace(other, held));
	if (keepMine) enqueue({ section, key, language, value, was: theirs ?? was });
	else report();
}

/**
 * Saves one value; "" removes it. `was` is what the curator saw there, so that nothing else is
 * overwritten. Without it, the value replaces whatever is there.
 * @param {string} section @param {string} key @param {string} value @param {string} [language] @param {string} [was]
 */
export function setValue(section, key, value, language = '', was = undefined) {
	const isFirst = language === outline.value.languages[0] && key !== 'font';
	const typed = { section, key, language: isFirst ? '' : language, value, was };
	const held = saving.value.held.find(other => samePlace(other, typed));
	if (!held) return enqueue(typed);
	held.value = value;
	if (held.theirs === undefined) settle(held, true);
	else report();
}

/**
 * Posts a change to the draft, after those before it. By the time that it resolves, the outline
 * shows it. A function as `body` is asked when its turn comes.
 * @param {string} path @param {object | (() => object)} [body] @returns {Promise<Done & Record<string, any>>}
 */
export function change(path, body = {}) {
	return new Promise((resolve, reject) => {
		if (!online.value) throw new ApiError(0, 'That has to wait until the studio can be reached again.');
		queue.push({ path, body, resolve, reject, request: uniqueText() });
		drain();
	});
}

/** Saves several values as one step. @param {ValueEdit[]} edits */
export async function setValues(edits) {
	const real = edits.filter(edit => edit.value !== edit.was);
	if (real.length) await change('/api/edit', { edits: real });
}

/** Resolves once the server has every edit, and rejects if one cannot be saved just now. @returns {Promise<void>} */
export function allSaved() {
	const over = new AbortController();
	return new Promise((resolve, reject) =>
		saving.watch(({ waiting, stuck, held }) => {
			if (stuck || held.length)
				reject(new Error('Some changes are not saved yet. The top bar says why.'));
			else if (!waiting) resolve();
			else return;
			over.abort();
		}, over.signal),
	);
}

/** Takes up what a reload or a login interrupted, and warns before the tab is closed on unsaved work. */
export function resumeSaving() {
	addEventListener('beforeunload', event => {
		// The login comes back to this tab, whose storage keeps the work.
		if (!lockedOut.value && (queue.length || saving.value.held.length)) event.preventDefault();
	});
	try {
		queue.push(...JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]'));
	} catch {
		return;
	}
	drain();
}
