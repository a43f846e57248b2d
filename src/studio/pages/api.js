// Calls to the studio's server. Paths are whole, as in '/api/outline'.

import { Observable } from './observable.js';

/** False from a call that got no answer until the next one that gets any. */
export const online = new Observable(true);

/** True once the server has asked for a login, or for the address with its secret. */
export const lockedOut = new Observable(false);

/** `message` is fit to show a curator. `status` is 0 if no answer came. */
export class ApiError extends Error {
	/** @param {number} status @param {string} message @param {any} [body] */
	constructor(status, message, body) {
		super(message);
		this.status = status;
		this.body = body;
	}
}

/** @typedef {Record<string, string | number | boolean | undefined>} Query */

/** @param {string} path @param {Query} [query] */
export function url(path, query = {}) {
	const pairs = Object.entries(query)
		.filter(([, value]) => value !== undefined)
		.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
	return pairs.length ? `${path}?${pairs.join('&')}` : path;
}

function noAnswer() {
	online.value = false;
	return new ApiError(0, 'The studio cannot be reached. Check the cable or the network.');
}

/** @param {string} text */
function parse(text) {
	try {
		return JSON.parse(text);
	} catch {
		return undefined;
	}
}

/** Returns the JSON of a success, and throws a refusal. @param {number} status @param {string} text */
function interpret(status, text) {
	const body = parse(text);
	online.value = true;
	lockedOut.value = status === 401;
	if (status >= 400)
		throw new ApiError(status, body?.error ?? `The studio refused (error ${status}).`, body);
	return body;
}

/**
 * Sends `body` as JSON, and resolves to the answer's JSON. Rejects with an ApiError, or with the
 * reason of `signal`.
 * @param {string} method @param {string} path @param {unknown} [body] @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(method, path, body, signal) {
	/** @type {RequestInit} */
	const options =
		body === undefined
			? {}
			: { body: JSON.stringify(body), headers: { 'Content-Type': 'application/json' } };
	let response, text;
	try {
		response = await fetch(path, { ...options, method, signal });
		text = await response.text();
	} catch {
		throw signal?.aborted && signal.reason.name !== 'TimeoutError' ? signal.reason : noAnswer();
	}
	return interpret(response.status, text);
}

/** @param {string} path @param {Query} [query] @param {AbortSignal} [signal] */
export function get(path, query, signal) {
	return call('GET', url(path, query), undefined, signal);
}

/** @param {string} path @param {unknown} [body] @param {AbortSignal} [signal] */
export function post(path, body = {}, signal = undefined) {
	return call('POST', path, body, signal);
}

/**
 * Like `call`, with a file as the body. Only XMLHttpRequest reports an upload's progress.
 * @param {string} method @param {string} path @param {Blob} file
 * @param {{onProgress?: (bytesSent: number) => void, signal?: AbortSignal}} [options]
 * @returns {Promise<any>}
 */
export async function upload(method, path, file, { onProgress, signal } = {}) {
	signal?.throwIfAborted();
	const request = new XMLHttpRequest();
	const abort = () => request.abort();
	request.open(method, path);
	request.setRequestHeader('Content-Type', 'application/octet-stream');
	request.upload.addEventListener('progress', event => onProgress?.(event.loaded));
	signal?.addEventListener('abort', abort);
	await new Promise(resolve => {
		request.addEventListener('loadend', resolve);
		request.send(file);
	});
	signal?.removeEventListener('abort', abort);
	signal?.throwIfAborted();
	if (!request.status) throw noAnswer();
	return interpret(request.status, request.responseText);
}

/**
 * Runs `task` whenever the tab comes into view, and aborts its signal when the tab is hidden or
 * `lifetime` ends. A browser has only six connections to a host, for all its tabs.
 * @param {(signal: AbortSignal) => unknown} task @param {AbortSignal} [lifetime]
 */
export function whileVisible(task, lifetime) {
	let running = new AbortController();
	const update = () => {
		running.abort();
		if (document.hidden || lifetime?.aborted) return;
		running = new AbortController();
		task(running.signal);
	};
	document.addEventListener('visibilitychange', update, { signal: lifetime });
	lifetime?.addEventListener('abort', update);
	update();
}

/** Resolves after so long, or as soon as `signal` aborts. @param {number} milliseconds @param {AbortSignal} [signal] */
export function pause(milliseconds, signal) {
	return new Promise(resolve => {
		const end = () => {
			clearTimeout(timer);
			signal?.removeEventListener('abort', end);
			resolve(undefined);
		};
		const timer = setTimeout(end, signal?.aborted ? 0 : milliseconds);
		signal?.addEventListener('abort', end);
	});
}
