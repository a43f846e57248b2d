// Sends files to the studio, where they wait until the curator has chosen what they become.

import { ApiError, get, pause, post, upload, url } from '../api.js';
import { h, plural } from '../dom.js';
import { RETRY_MILLISECONDS } from '../store.js';
import { button, lifetimeOf, openDialog } from '../widgets.js';

/** @import { Plan } from './intake' */
/** @import { Picked } from './picking.js' */
/** @typedef {{arrival: string, plan: Plan, discard: () => void}} Arrived */

/** Of the browser's six connections, the others are for the preview, for changes and for saving. */
const AT_A_TIME = 3;
const TRIES = 4;

/** @param {number} bytes */
function sizeInWords(bytes) {
	if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
	return bytes >= 1e6 ? `${Math.round(bytes / 1e6)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}

/** A dialog with a bar. Closing it aborts `signal`. @param {string} title */
export function showProgress(title) {
	const bar = h('progress', { 'aria-label': title });
	const words = h('p', { class: 'help' }, 'Starting…');
	const dialog = openDialog({
		title,
		body: [bar, words],
		actions: [button('Cancel', () => dialog.close())],
	});
	return {
		signal: lifetimeOf(dialog),
		close: () => dialog.close(),
		/** Without `fraction`, the bar only shows that work goes on. @param {string} message @param {number} [fraction] */
		show(message, fraction) {
			words.textContent = message;
			if (fraction === undefined) bar.removeAttribute('value');
			else bar.value = fraction;
		},
	};
}

/** @typedef {ReturnType<typeof showProgress>} Progress */

/** @param {unknown} error */
const isUnanswered = error => error instanceof ApiError && error.status === 0;

/** Waits for as long as the connection is lost. @param {Progress} progress */
async function reconnect({ show, signal }) {
	for (;;) {
		await pause(RETRY_MILLISECONDS, signal);
		try {
			return await get('/api/start', {}, signal);
		} catch (error) {
			if (!isUnanswered(error)) throw error;
			show('The connection is lost. This carries on when it is back.');
		}
	}
}

/** A browser tells of a file that it cannot read as it does of a lost connection. @param {Picked} picked */
function assertReadable({ path, file }) {
	return file
		.slice(0, 1)
		.arrayBuffer()
		.catch(() => {
			throw new Error(`“${path}” cannot be read. It may have been moved, or still be in the cloud.`);
		});
}

/** @param {string} arrival @param {Picked} picked @param {Progress} progress @param {(bytes: number) => void} onProgress */
async function sendOne(arrival, picked, progress, onProgress) {
	const address = url('/api/arrival/file', { arrival, path: picked.path });
	for (let tries = 1; ; tries++) {
		try {
			return await upload('PUT', address, picked.file, { onProgress, signal: progress.signal });
		} catch (error) {
			if (error instanceof ApiError && error.status)
				throw new Error(`“${picked.path}” was not taken. ${error.message}`, { cause: error });
			if (!isUnanswered(error) || tries === TRIES) throw error;
			await assertReadable(picked);
			await reconnect(progress);
		}
	}
}

/** @param {string} arrival @param {Picked[]} files @param {number} total @param {Progress} progress */
async function sendAll(arrival, files, total, progress) {
	const queue = files.values();
	let sent = 0;
	let whole = 0;
	const report = () => {
		const count =
			files.length > 1 ? `${whole.toLocaleString('en')} of ${plural(files.length, 'file')}, ` : '';
		progress.show(`${count}${sizeInWords(sent)} of ${sizeInWords(total)}`, sent / (total || 1));
	};
	const work = async () => {
		for (const picked of queue) {
			let own = 0;
			const advance = (/** @type {number} */ bytes) => {
				sent += bytes - own;
				own = bytes;
				report();
			};
			await sendOne(arrival, picked, progress, advance);
			whole++;
			advance(picked.file.size);
		}
	};
	await Promise.all(Array.from({ length: AT_A_TIME }, work));
}

/** The call outlives a tab that is closing. @param {string} arrival */
function discarder(arrival) {
	const discard = () => {
		removeEventListener('pagehide', discard);
		fetch('/api/arrival/discard', {
			method: 'POST',
			body: JSON.stringify({ arrival }),
			headers: { 'Content-Type': 'application/json' },
			keepalive: true,
		}).catch(() => {});
	};
	addEventListener('pagehide', discard);
	return discard;
}

/** Shows progress, and rejects with an AbortError if it is cancelled. @param {Picked[]} files @returns {Promise<Arrived>} */
export async function send(files) {
	const bytes = files.reduce((sum, { file }) => sum + file.size, 0);
	const progress = showProgress(
		`Adding ${files.length > 1 ? plural(files.length, 'file') : files[0].path}`,
	);
	let discard = () => {};
	addEventListener('beforeunload', event => event.preventDefault(), { signal: progress.signal });
	try {
		const { arrival } = await post('/api/arrival', { files: files.length, bytes }, progress.signal);
		discard = discarder(arrival);
		await sendAll(arrival, files, bytes, progress);
		progress.show('Looking at what has arrived…');
		return { arrival, plan: await post('/api/arrival/examine', { arrival }, progress.signal), discard };
	} catch (error) {
		discard();
		throw error;
	} finally {
		progress.close();
	}
}
