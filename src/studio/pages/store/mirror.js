// The pages' copy of the draft, which follows every change made here, in another tab or on the disk.

import { ApiError, get, pause, whileVisible } from '../api.js';
import { Observable } from '../observable.js';

/** @import { Finding, Key, Outline, OutlineNode, Schema, Section, State } from '../draft' */

export const RETRY_MILLISECONDS = 1000;

/** The server answers a wait within 25 s, so a longer silence is a dead connection. */
const LONGEST_WAIT = 35_000;

// These three are set by `load`, before any feature is mounted.
export const schema = new Observable(/** @type {Schema} */ ({}));
export const outline = new Observable(/** @type {Outline} */ ({}));
export const state = new Observable(/** @type {State} */ ({}));

export const revision = new Observable(0);
export const findings = new Observable(/** @type {Finding[]} */ ([]));
export const findingsComplete = new Observable(false);

/** @type {Map<string, {node: OutlineNode, parent?: OutlineNode}>} */
let index = new Map();

/** @param {string} section */
export function nodeAt(section) {
	return index.get(section)?.node;
}

/** @param {string} section */
export function parentOf(section) {
	return index.get(section)?.parent;
}

/** Those that hold it, from the exhibit down. @param {string} section @returns {OutlineNode[]} */
export function ancestorsOf(section) {
	const parent = parentOf(section);
	return parent ? [...ancestorsOf(parent.section), parent] : [];
}

/** In the outline's order. */
export function allNodes() {
	return Array.from(index.values(), entry => entry.node);
}

/** @param {string | undefined} name */
export function kindNamed(name) {
	return schema.value.kinds.find(kind => kind.name === name);
}

/** The keys that a section takes. @param {Section} section @returns {Key[]} */
export function keysOf({ node, kind, keys }) {
	const { exhibit, labels, menu, activity, object } = schema.value;
	const own = kindNamed(kind);
	/** @type {Record<string, Key[]>} */
	const tables = { exhibit, labels, menu, activity: [...(own?.keys ?? []), ...activity] };
	const table = tables[node.type] ?? [...(own?.objectKeys ?? []), ...object];
	return keys.flatMap(name => table.find(key => key.name === name) ?? []);
}

/**
 * Runs `task` one at a time. Calls made during a run share the next.
 * @param {() => Promise<void>} task
 */
export function coalesced(task) {
	let running = Promise.resolve();
	/** @type {Promise<void> | undefined} */
	let next;
	const start = () => {
		next = undefined;
		return task();
	};
	return () => (next ??= running = running.then(start, start));
}

/** @param {Outline} fresh */
function takeOutline(fresh) {
	index = new Map();
	/** @param {OutlineNode} node @param {OutlineNode} [parent] */
	const enter = (node, parent) => {
		index.set(node.section, { node, parent });
		node.children?.forEach(child => enter(child, node));
	};
	[fresh.exhibit, fresh.labels, ...fresh.straySections].forEach(node => enter(node));
	outline.value = fresh;
}

/** A change is answered before the folder has been read again, so its state may not count the outline. */
let outlineInDoubt = true;

const updateOutline = coalesced(async () => {
	if (!outlineInDoubt && outline.value.state.outline >= state.value.outline) return;
	outlineInDoubt = false;
	try {
		/** @type {Outline} */
		const fresh = await get('/api/outline');
		takeOutline(fresh);
		takeState(fresh.state);
	} catch (error) {
		outlineInDoubt = true;
		throw error;
	}
});

let findingsSerial = -1;

const updateFindings = coalesced(async () => {
	const serial = state.value.findings;
	if (serial === findingsSerial) return;
	const answer = await get('/api/findings');
	findingsSerial = serial;
	if (JSON.stringify(answer.findings) !== JSON.stringify(findings.value)) findings.value = answer.findings;
	findingsComplete.value = answer.complete;
});

/** What cannot be fetched now is left for `follow`. @param {State} fresh */
export function takeState(fresh) {
	// Answers can overtake one another.
	if (fresh.serial < state.value.serial) return;
	state.value = fresh;
	revision.value = fresh.revision;
	updateOutline().catch(() => {});
	updateFindings().catch(() => {});
}

/** Resolves once the outline shows every change so far. */
export function refresh() {
	outlineInDoubt = true;
	return updateOutline();
}

/** A server that has restarted may count from lower numbers. */
function startAfresh() {
	state.value = { ...state.value, serial: 0 };
	findingsSerial = -1;
	return refresh();
}

/** @param {AbortSignal} signal */
async function follow(signal) {
	let lost = false;
	while (!signal.aborted) {
		try {
			if (lost) await startAfresh();
			const after = state.value.serial;
			const limit = AbortSignal.any([signal, AbortSignal.timeout(LONGEST_WAIT)]);
			/** @type {State} */
			const fresh = await get('/api/changes', { after }, limit);
			lost = fresh.serial < after;
			takeState(fresh);
		} catch {
			lost = true;
			await pause(RETRY_MILLISECONDS, signal);
		}
	}
}

export async function load() {
	const [tables] = await Promise.all([get('/api/schema'), refresh()]);
	schema.value = tables;
	whileVisible(follow);
}

/**
 * Gives `watcher` a section now and after each change, until `lifetime` aborts.
 * @param {string} name @param {(section: Section) => void} watcher @param {AbortSignal} lifetime
 */
export function watchSection(name, watcher, lifetime) {
	const update = coalesced(async () => {
		while (!lifetime.aborted) {
			try {
				const section = await get('/api/section', { name });
				return lifetime.aborted ? undefined : watcher(section);
			} catch (error) {
				if (!(error instanceof ApiError)) throw error;
				if (error.status === 404) return;
				await pause(RETRY_MILLISECONDS, lifetime);
			}
		}
	});
	revision.watch(update, lifetime);
}
