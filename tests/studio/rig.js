// Opens the real studio in Chromium. A test gets a folder, a studio and a tab of its own, and fails
// on any error in the page. VITRINE and CHROMIUM name other programs than the usual ones.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as pause } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

/** @import { Browser, Locator } from 'playwright-core' */
/** @typedef {import('playwright-core').Page} Page */
/** @typedef {{after: (cleanUp: () => unknown) => void}} Scope A test's context, or its like. */
/** @typedef {{viewport: {width: number, height: number}, hasTouch?: boolean, deviceScaleFactor?: number}} Screen */
/** `at` is as in "#/edit/harbour". A preview costs a kiosk. @typedef {{screen?: Screen, at?: string, preview?: boolean}} Tab */
/** Contents by path. @typedef {Record<string, string | Buffer>} Files */

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BUNDLED = path.join(ROOT, 'assets/exhibit');
export const VITRINE = path.resolve(process.env.VITRINE ?? path.join(ROOT, 'build/vitrine'));

export const LAPTOP = { viewport: { width: 1440, height: 900 } };
export const TABLET = { viewport: { width: 1024, height: 768 }, hasTouch: true };
export const UPRIGHT_TABLET = { viewport: { width: 820, height: 1180 }, hasTouch: true };

const PATIENCE = 60_000;
const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');

/** A small opaque PNG. */
export const PICTURE = fs.readFileSync(path.join(BUNDLED, '10 twins.pairs/crab.png'));

function findChromium() {
	const name = process.env.CHROMIUM ?? 'chromium';
	const found = (process.env.PATH ?? '')
		.split(':')
		.map(folder => path.resolve(folder, name))
		.find(fs.existsSync);
	return found ?? assert.fail(`${name} is not installed`);
}

/** @type {Promise<Browser> | undefined} */
let browser;

function launch() {
	const args = [
		'--disable-gpu',
		'--disable-quic',
		'--disable-background-networking',
		'--disable-component-update',
	];
	return (browser ??= chromium.launch({ executablePath: findChromium(), args }));
}

/** Each file of tests ends with `after(closeBrowser)`. */
export async function closeBrowser() {
	await (await browser)?.close();
	browser = undefined;
}

/** Tries `check` until it stops throwing. @template T @param {() => T | Promise<T>} check */
export async function eventually(check) {
	const end = Date.now() + PATIENCE;
	for (;;) {
		try {
			return await check();
		} catch (error) {
			if (Date.now() > end) throw error;
			await pause(25);
		}
	}
}

export class Studio {
	scratch = fs.mkdtempSync(path.join(tmpdir(), 'vitrine-studio-'));
	folder = path.join(this.scratch, 'coast');
	address = '';
	/** @type {Page[]} */
	#pages = [];
	/** @type {string[]} */
	#errors = [];
	/** @type {import('node:child_process').ChildProcess | undefined} */
	#process;

	/** @param {Files} files */
	write(files) {
		for (const [name, contents] of Object.entries(files)) {
			fs.mkdirSync(path.dirname(path.join(this.folder, name)), { recursive: true });
			fs.writeFileSync(path.join(this.folder, name), contents);
		}
	}

	/** @param {string} name */
	has(name) {
		return fs.existsSync(path.join(this.folder, name));
	}

	get ini() {
		return this.has('exhibit.ini') ? fs.readFileSync(path.join(this.folder, 'exhibit.ini'), 'utf8') : '';
	}

	/** Waits until exhibit.ini matches. @param {RegExp} pattern */
	saved(pattern) {
		return eventually(() => assert.match(this.ini, pattern));
	}

	/** @param {string[]} options */
	async start(options) {
		const env = {
			...process.env,
			XDG_STATE_HOME: `${this.scratch}/state`,
			XDG_CACHE_HOME: `${this.scratch}/cache`,
		};
		const child = spawn(VITRINE, ['studio', this.folder, ...options], {
			env,
			stdio: ['ignore', 'pipe', 'inherit'],
		});
		const lines = createInterface(child.stdout);
		const orphaned = () => child.kill();
		process.once('exit', orphaned);
		child.once('exit', () => process.off('exit', orphaned));
		this.#process = child;
		[this.address] = await Promise.race([once(lines, 'line'), once(lines, 'close')]);
		assert.ok(this.address, 'the studio did not start');
	}

	/** A blank tab with cookies of its own. It accepts a kiosk's certificate. @param {Screen} screen */
	async newPage(screen) {
		const page = await (
			await launch()
		).newPage({ ...screen, ignoreHTTPSErrors: true, locale: 'en-GB', reducedMotion: 'reduce' });
		this.#pages.push(page);
		page.setDefaultTimeout(PATIENCE);
		page.on('pageerror', error => this.#errors.push(error.stack ?? error.message));
		page.on('console', message => {
			// A refusal is logged too, though the page has handled it.
			if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
				this.#errors.push(message.text());
		});
		return page;
	}

	/** A further tab, as if on another computer. @param {Tab} [tab] */
	async open({ screen = LAPTOP, at = '', preview = true } = {}) {
		const page = await this.newPage(screen);
		if (!preview) await page.addInitScript(() => localStorage.setItem('vitrine-preview-shown', 'false'));
		await page.goto(this.address + at, { waitUntil: 'commit' });
		await page.getByRole('banner').waitFor();
		return page;
	}

	async stop() {
		const errors = [...this.#errors];
		await Promise.all(this.#pages.map(page => page.close()));
		if (this.#process?.kill()) await once(this.#process, 'exit');
		fs.rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
		assert.deepEqual(errors, []);
		assert.equal(this.#process?.exitCode, 0);
	}
}

/**
 * `from` is a folder to copy, such as BUNDLED, and `files` are written over it.
 * @param {Scope} scope @param {{from?: string, files?: Files, options?: string[]}} [exhibit]
 */
export async function startStudio(scope, { from, files = {}, options = [] } = {}) {
	const studio = new Studio();
	scope.after(() => studio.stop());
	if (from) fs.cpSync(from, studio.folder, { recursive: true });
	else fs.mkdirSync(studio.folder);
	studio.write(files);
	await studio.start(options);
	return studio;
}

/** @param {Scope} scope @param {{from?: string, files?: Files, options?: string[]} & Tab} [setting] */
export async function openStudio(scope, setting = {}) {
	const studio = await startStudio(scope, setting);
	return { studio, page: await studio.open(setting) };
}

/** Fails on any serious or critical finding of axe-core, or if the page is wider than its screen. @param {Page} page */
export async function assertAccessible(page) {
	if (!(await page.evaluate('"axe" in window'))) await page.evaluate(fs.readFileSync(AXE, 'utf8'));
	/** @type {import('axe-core').Result[]} */
	const violations = await page.evaluate(
		'axe.run({ resultTypes: ["violations"], preload: false }).then(results => results.violations)',
	);
	const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
	assert.deepEqual(
		serious.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html}: ${node.failureSummary}`)),
		[],
	);
	assert.ok(await page.evaluate(() => document.body.scrollWidth <= innerWidth), 'the page is too wide');
}

/** Presses Tab, or with `key` another, until `target` has the focus. @param {Locator} target */
export async function tabTo(target, key = 'Tab') {
	await target.waitFor();
	for (let presses = 0; presses < 100; presses++) {
		if (await target.evaluate(element => element === document.activeElement)) return;
		await target.page().keyboard.press(key);
	}
	assert.fail(`the keyboard cannot reach ${target}`);
}
