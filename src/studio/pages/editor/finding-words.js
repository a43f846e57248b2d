// `vitrine check` says what to type in exhibit.ini. Here the same findings speak of the forms.

import { keyLabel, languageName } from './words.js';

/** @import { Finding } from '../draft' */

/** @param {string} key */
const field = key => `“${keyLabel(key)}”`;

/** Each is tried in turn. What none matches is shown as it is. @type {[RegExp, (...groups: string[]) => string][]} */
const REWORDINGS = [
	[
		/^(?:(.*): )?left out: (?!this file is not read).*(?:exhibit\.ini|"font = ").*/s,
		names => `nothing in the exhibit uses ${names ?? 'this file'}`,
	],
	[
		/^.*?(\d+) of the built-in labels have no translation into (\S+):.*/,
		(count, code) =>
			`${count} of the buttons and messages are not yet translated into ${languageName(code)}`,
	],
	[
		/no subtitles in (\S+): .*/,
		code => `no subtitles in ${languageName(code)}: choose a file under “More”`,
	],
	[
		/no voice for (\S+), (.*), with sound\[.*/,
		(code, rest) => `no voice for ${languageName(code)}, ${rest} in that language`,
	],
	[/no questions to ask; add a section .*/, () => 'no questions to ask: add one, with two answers or more'],
	[/; add answer1 and answer2/, () => ': give it two or more'],
	[/(only answer, so it is not asked); add .*/, start => `${start}: add another`],
	[
		/there is no answer(\d), (.*); add that answer.*/,
		(n, rest) => `answer ${n} is empty, ${rest}: fill it in, or mark another as right`,
	],
	[
		/this page of the menu has nothing to play: .*/,
		() => 'this sub-menu is empty: drag activities onto it, or delete it',
	],
	[/or a section with at = X, Y/, () => 'or put markers on the picture'],
	[/add map = FILE to \[.*/, () => `choose a ${field('map')} under “More”`],
	[/add a section such as \[.*\] with colour = .*/, () => 'name each in exhibit.ini, with a text editor'],
	[/add "sound = " and its name/, () => `give it a ${field('sound')}`],
	[
		/this is a recording: name it with "sound = "/,
		() => `this is a recording: choose it as the ${field('sound')}`,
	],
	[
		/or name a font file that has it with .*/,
		() => 'or choose a font that has it, under “Colours and logo”',
	],
	[
		/add (it|its code) to "languages" in \[exhibit\]/,
		() => 'add that language under “Title and languages”',
	],
	[/ in \[exhibit\/labels\]/, () => ' under “Buttons and messages”'],
	[/ with "at"/, () => ''],
	[/"at" instead/, () => 'a marker instead'],
	[/set pieces = (\d+) or fewer/, count => `set ${field('pieces')} to ${count} or fewer`],
	[/set a smaller size, or crop = yes/, () => `lower ${field('size')}, or switch on ${field('crop')}`],
	[/set look = plain/, () => 'choose the Plain look'],
	[/role = overlay/g, () => 'the role Overlay'],
	[/(?:remove this line|remove this section)/, () => 'remove it'],
	[/^unknown key in \[.*?\]/, () => 'there is no such setting here'],
	[/^count is /, () => `${field('count')} is `],
	[/a lighter ink$/, () => 'a lighter colour'],
	[/with the panel,/, () => 'with the cards,'],
	[/between accent and background/, () => 'between the highlights and the background'],
	[
		/(give it a lower|give it a|give it|raise|lower|make|choose another|its|use) "(threshold|text|subtitles|reach|count|accent|background|sound|film)"/g,
		(verb, key) => `${verb} ${field(key)}`,
	],
];

/** A value may hold a colon too, so only how the reason begins tells where it ends. */
const SETTING =
	/^\S+(?:: | = .*?: (?=expected |there is no |unknown key |this is |that is |only |no year |weak |the pictures ))/s;

/** The languages that lack a text, if that is what it says. A form shows those as gaps. @param {Finding} finding */
export function untranslated({ text }) {
	return /: no translation into ([^:]+): add /.exec(text)?.[1].split(/, | or | and /);
}

/** Without its start, such as "[harbour] size = 1: ", since the page shows the place anyway. @param {Finding} finding */
function withoutPlace({ text, section, key, file }) {
	const own = file?.split('/').at(-1) ?? '';
	const isOwnFile = !section || own.toLowerCase().includes(section.split('/').at(-1)?.toLowerCase() ?? '');
	const starts = [`[${section}]: `, `[${section}] `, `${section}: `, ...(isOwnFile ? [`${file}: `] : [])];
	const rest = text.slice(starts.find(start => text.startsWith(start))?.length);
	return key && rest.startsWith(key) ? rest.replace(SETTING, '') : rest;
}

/** @param {Finding} finding */
export function findingText(finding) {
	const codes = untranslated(finding);
	if (codes) return `Not yet translated into ${codes.map(code => languageName(code)).join(', ')}`;
	const words = REWORDINGS.reduce(
		(text, [pattern, reword]) => text.replace(pattern, (_, ...groups) => reword(...groups)),
		withoutPlace(finding),
	);
	return /^[a-z]+ [^=]/.test(words) ? words[0].toUpperCase() + words.slice(1) : words;
}

/** A key that is unknown here may mean something else elsewhere, so it stays as typed. @param {Finding} finding */
export function fieldOf({ key, text }) {
	return key && (text.includes(': unknown key ') ? key : keyLabel(key));
}
