// A real kiosk beside a test's studio, in a window on an X server of the test's own.

import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { VITRINE } from './rig.js';

/** @param {import('./rig.js').Studio} studio */
export function stateOf(studio) {
	const state = path.join(studio.scratch, 'state/vitrine');
	fs.mkdirSync(state, { recursive: true });
	return state;
}

/**
 * Writes the kiosk's usage file. A record is such as "2031-05-17 visits=1 plays:harbour=1".
 * @param {import('./rig.js').Studio} studio @param {string[]} records
 */
export function writeCounts(studio, records) {
	const lines = records
		.map(record => `1 ${record}`)
		.map(line => `${line} #${createHash('md5').update(line).digest('hex').slice(0, 8)}\n`);
	fs.writeFileSync(path.join(stateOf(studio), 'usage'), lines.join(''));
}

/** Runs `task` while a kiosk plays. @param {import('./rig.js').Studio} studio @param {() => Promise<void>} task */
export async function withKiosk(studio, task, size = '640x400') {
	const settings = path.join(studio.scratch, 'kiosk.ini');
	const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', `${size}x24`], {
		stdio: ['ignore', 'pipe', 'ignore'],
	});
	const [display] = await once(createInterface(server.stdout), 'line');
	const env = {
		PATH: process.env.PATH,
		HOME: studio.scratch,
		DISPLAY: `:${display}`,
		STATE_DIRECTORY: stateOf(studio),
		DBUS_SESSION_BUS_ADDRESS: 'disabled:',
		DBUS_SYSTEM_BUS_ADDRESS: 'disabled:',
		G_SLICE: 'always-malloc',
	};
	fs.writeFileSync(settings, 'sound = null\n');
	const kiosk = spawn(VITRINE, ['run', '--size', size, '--settings', settings], { env, stdio: 'ignore' });
	try {
		await task();
	} finally {
		for (const child of [kiosk, server]) if (child.kill()) await once(child, 'exit');
	}
}
