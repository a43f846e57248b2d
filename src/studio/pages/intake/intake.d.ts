// The calls that bring things into the exhibit and take them out.
//
//   GET  /api/thumbnail?path=PATH&size=256    A JPEG or a PNG of a picture, a layered file, a film or
//                                             an activity's folder; with `arrival`, of one there
//   GET  /api/zip?name=NAME                   The whole exhibit, as it was when the call came
//
//   GET  /api/start                           Starts
//   POST /api/start              Start        Done: replaces the whole exhibit
//
// Files arrive in three moves. Nothing is in the exhibit until the last, which is one step to undo.
//
//   POST /api/arrival            Announce     Arrival
//   PUT  /api/arrival/file?arrival=ID&path=PATH   The body is the file. Sent again, it is replaced
//   POST /api/arrival/examine    Arrival      Plan; it takes no more files
//   POST /api/arrival/accept     Accept       Accepted
//   POST /api/arrival/discard    Arrival
//
//   GET  /api/sheet?format=xlsx|csv&language=CODE&name=NAME    Every text; `language` adds a column
//   PUT  /api/sheet?name=FILE&into=ACTIVITY&skip=1&request=TEXT    Imported; the body is the file
//
// Past a limit the answer is 413, for too little disk 507, and for an arrival that is over 410.

import type { Done, FileType, Language, Path, Request, SectionName } from '../draft';

export interface Starts {
	bundled: boolean;
	playing: boolean;
}

export interface Start extends Request {
	from: 'nothing' | 'bundled' | 'playing';
	/** For "nothing". */
	title?: string;
}

/** What is to come, so that too much is refused before any of it is sent. */
export interface Announce {
	files?: number;
	bytes?: number;
}

export interface Arrival {
	arrival: string;
}

/** A file or a folder that came; loose pictures are gathered into one folder. */
export interface Item {
	/** Within the arrival. */
	path: Path;
	name: string;
	/** As visitors would see that. */
	title: string;
	type: FileType | 'folder';
	/** What the kiosk would make of it, and what else it can be. Without one it cannot be played. */
	kind?: string;
	kinds: string[];
	isMenu?: true;
	/** The names of its pictures and films, and the paths of the first few. */
	members: string[];
	samples: Path[];
	/** Why it cannot be the kind that its name or its pictures suggest. */
	problem?: string;
}

export interface Plan {
	/** If it is a whole exhibit. Without an exhibit.ini, that is a guess, and it has items too. */
	exhibit?: { title: string; activities: number; hasIni: boolean };
	items: Item[];
	/** Sentences that name files, with a remedy. */
	leftOut: string[];
	/** How many pictures came with titles, stories or credits, and those of the first. */
	words: { pictures: number; sample: { key: string; value: string }[] };
}

export interface Choice {
	path: Path;
	/** An activity; one for each of its pictures; more pictures for the activity `section`; a file
	 * that is not played; or the same as the value of a `key` of `section`. */
	as: 'activity' | 'each' | 'into' | 'file' | 'key';
	kind?: string;
	/** Words, from which its name is made; they are its title too, unless the name gives just that. */
	name?: string;
	section?: SectionName;
	key?: string;
	language?: Language;
}

export interface Accept extends Request, Arrival {
	/** For a whole exhibit: in place of this one, or as a sub-menu of it. */
	exhibit?: 'replace' | 'add';
	/** An item without one is left out. By default each becomes what the plan says. */
	choices?: Choice[];
	/** The menu for new activities; by default the first. */
	parent?: SectionName;
	/** What has the same name makes way. By default the newcomer gets a number. */
	replace?: boolean;
	/** Takes the pictures' own words. */
	words?: boolean;
}

export interface Accepted extends Done {
	/** Where each choice went. The answer to a repeated request has neither of these. */
	paths?: Path[];
	/** The names that were given in place of ones that were taken. */
	renamed?: string[];
}

/** With errors nothing is imported, and the answer is 422. */
export interface Imported extends Partial<Done> {
	errors: string[];
	advice: string[];
	added: number;
	replaced: number;
	/** Rows that match nothing. */
	unmatched: number;
	/** Those that are new to the exhibit. */
	languages: string[];
	/** A line for each value that was replaced, as it was. */
	before: string[];
}
