// The calls that read and change the exhibit's folder, and their JSON.
//
//   GET  /api/schema                      Schema       never changes while the studio runs
//   GET  /api/outline                     Outline      fetch again when State.outline changes
//   GET  /api/files                       Files        likewise
//   GET  /api/section?name=wood/fox       Section      fetch again when State.revision changes
//   GET  /api/suggestions?section=NAME    Suggestions
//   GET  /api/findings                    Findings     fetch again when State.findings changes
//   GET  /api/changes?after=SERIAL        State        waits up to 25 s for another State.serial
//   GET  /api/history                     History
//
//   POST /api/edit            Edit         Each of these is one step, which can be undone. It is
//   POST /api/add             Add          on the disk by the time that it answers with Done.
//   POST /api/rename          Rename
//   POST /api/move            Move
//   POST /api/kind            ChangeKind
//   POST /api/delete          Delete
//   POST /api/suggestions     AcceptSuggestions
//
//   POST /api/undo            Turn         Done
//   POST /api/redo            Turn         Done
//   POST /api/history/forget  {}           Done: frees the room that deleted files take, for good
//   POST /api/findings/screen Screen       State: the screen that findings are for
//
// A refusal is a Refusal, and has changed nothing: 400 for what cannot be done, 404 for what is not
// there, 409 for what has been changed elsewhere, 507 for a full disk.

/** As in a heading or a finding: "exhibit", "exhibit/labels", "wood/fox", "album/quay/crane". */
export type SectionName = string;

/** From the top of the exhibit, with "/". It is also what a key that names a file takes. */
export type Path = string;

/** A code, or "" for a key with no brackets: that is the first language, a key that takes no
 * language, or the font for all languages. The first language's code may be sent in its place. */
export type Language = string;

export type FileType = 'picture' | 'layered' | 'film' | 'sound' | 'subtitles' | 'font' | 'other';

export interface Key {
	name: string;
	kind:
		| 'text'
		| 'string'
		| 'number'
		| 'decimal'
		| 'flag'
		| 'choice'
		| 'colour'
		| 'names'
		| 'points'
		| 'picture'
		| 'sound'
		| 'film'
		| 'subtitles'
		| 'font';
	/** One line, with no full stop. A label has its English words here. */
	help: string;
	takesLanguage: boolean;
	/** The range of a number or a decimal; how many points. */
	low?: number;
	high?: number;
	choices?: string[];
	/** As it would be typed. A flag is "yes" or "no". */
	default?: string;
	defaultNote?: string;
	example?: string;
	/** A text that may instead be the path of such a file. */
	mayName?: 'picture' | 'subtitles';
	/** What a string, or each of a list of names (joined by ", "), stands for: OutlineNode.name
	 * of an activity or a menu, of a menu, or of another object of the same activity. */
	refersTo?: 'activities' | 'menus' | 'objects' | 'languages';
	/** A label that visitors never see. */
	forStaff?: boolean;
}

export interface Kind {
	name: string;
	/** Beyond Schema.activity. */
	keys: Key[];
	/** Beyond Schema.object; null if it has no objects. */
	objectKeys: Key[] | null;
	/** It can be added with no file, as a page or a quiz can. */
	needsNoPictures: boolean;
	/** Its objects are only sections, as questions are. */
	hasSectionObjects: boolean;
	/** Its objects are pictures of any size. */
	isCollection: boolean;
	hasPlaces: boolean;
}

export interface Schema {
	exhibit: Key[];
	labels: Key[];
	menu: Key[];
	/** Of every activity. Change `type` with /api/kind, and `menu` with /api/move. */
	activity: Key[];
	/** Of every object. */
	object: Key[];
	kinds: Kind[];
	/** The codes in which the labels are built in. Any other code may be used too. */
	languages: string[];
	limits: { languages: number; valueBytes: number; steps: number; keptMegabytes: number };
}

export type NodeType =
	| 'exhibit'
	| 'labels'
	| 'menu'
	| 'activity'
	| 'object'
	| 'question'
	| 'place'
	/** A section of exhibit.ini that describes nothing. It can be read, renamed or deleted. */
	| 'stray';

export interface OutlineNode {
	section: SectionName;
	type: NodeType;
	/** The last part of `section`: what /api/rename changes. */
	name: string;
	/** As visitors see it in the first language; of a question, its text. */
	title: string;
	/** Of an activity. */
	kind?: string;
	/** Its own file or folder; absent if it is only a section, or a layer within a file. */
	path?: Path;
	/** A picture or a film that stands for it, for a thumbnail. */
	picture?: Path;
	/** In pixels: an activity's canvas, or a collection's picture. */
	size?: [number, number];
	/** It cannot play, and a finding says why. */
	broken?: true;
	/** It cannot be renamed, moved or deleted here: a layer within a file, for one. */
	fixed?: true;
	/** A new place can be added to it, with this section as the parent. */
	takesPlaces?: true;
	/** A bin: other objects of its activity can be moved into it. */
	takesObjects?: true;
	/** The languages that lack a text which `check` would have translated. */
	gaps?: string[];
	/** In their order. Places lie within their picture, and a sort's items within their bin. */
	children?: OutlineNode[];
}

export interface Outline {
	state: State;
	/** At least one; the usual one first. */
	languages: string[];
	/** Its children are the first page of the menu. */
	exhibit: OutlineNode;
	labels: OutlineNode;
	straySections: OutlineNode[];
	/** Those that are not played and that no key names. */
	strayFiles: Path[];
	/** Why exhibit.ini or the folder cannot be read, if so. */
	problem?: string;
}

export interface Files {
	files: { path: Path; type: FileType; bytes: number; used: boolean }[];
}

export interface Section {
	revision: number;
	/** Without its children. */
	node: OutlineNode;
	/** The kind of the activity that it is, or is in. */
	kind?: string;
	/** The names of the keys that it takes, in order: see Schema. */
	keys: string[];
	/** What exhibit.ini sets, by key and language, mistakes and unknown keys included. */
	values: Record<string, Record<Language, string>>;
	/** What visitors see where nothing is set: a title from its name, or a built-in label. */
	defaults: Record<string, Record<Language, string>>;
	/** The file that a value names, however it is spelt; absent if there is none. */
	files: Record<string, Record<Language, Path>>;
	/** Of an activity: the kinds that it can become. */
	kinds?: string[];
}

/** Words from pictures' own IPTC, XMP or EXIF, where exhibit.ini has none: for this section, and
 * those within it. */
export interface Suggestions {
	suggestions: { section: SectionName; key: string; language: Language; value: string }[];
}

export interface Finding {
	severity: 'error' | 'advice';
	/** As `vitrine check` prints it. */
	message: string;
	/** The same, without the "exhibit.ini:7: " at its start. */
	text: string;
	/** Always one of the outline's. */
	section?: SectionName;
	key?: string;
	language?: Language;
	/** Never exhibit.ini. */
	file?: Path;
	line?: number;
}

export interface Findings {
	/** Errors first. */
	findings: Finding[];
	/** False while `check` has yet to play the latest change; its last findings stand till then. */
	complete: boolean;
}

export interface Step {
	id: number;
	/** Such as "Delete “Harbour”". */
	label: string;
	/** What to show after it is undone or redone, if that is still there. */
	section?: SectionName;
	/** Seconds since 1970. */
	time: number;
}

export interface State {
	/** Changes whenever any of the rest does. */
	serial: number;
	/** Grows with each change to the folder, by anyone; across restarts too. */
	revision: number;
	outline: number;
	findings: number;
	undo: Step | null;
	redo: Step | null;
}

export interface History {
	/** The oldest first; the first `done` of them are in effect. */
	steps: Step[];
	done: number;
	/** Of deleted files. */
	keptBytes: number;
}

export interface Request {
	/** Any unique text of up to 64 bytes. Sent again, it gets the same answer and changes nothing. */
	request?: string;
}

export interface ValueEdit {
	section: SectionName;
	key: string;
	language?: Language;
	/** "" removes it. A mistake is saved too, and Done.problem names it. */
	value: string;
	/** The value that this replaces; "" for none. If there is now another, the answer is 409. */
	was: string;
}

/** All or none. A run of single edits to one value, from one `tab`, is one step. */
export interface Edit extends Request {
	edits: ValueEdit[];
	tab?: string;
}

export interface Add extends Request {
	type: 'menu' | 'activity' | 'question' | 'place';
	/** "exhibit" or a menu; a quiz; or what `takesPlaces`. It goes last there. */
	parent: SectionName;
	/** Of an activity: one that `needsNoPictures`. */
	kind?: string;
	/** By default from `values.title`, a question's `values.text`, or its type. It gets a number if it is taken. */
	name?: string;
	/** In the first language. A place needs `at`, `outline` or `colour`. */
	values?: Record<string, string>;
}

/** Renames its files, their subtitles, its headings, and every key that names any of them. A stray
 * section takes a whole heading as its `name`. With `path`, it is a file, and keeps its ending. */
export interface Rename extends Request {
	section?: SectionName;
	path?: Path;
	name: string;
}

export interface Move extends Request {
	section?: SectionName;
	/** In place of `section`: several with one parent. They keep their order. */
	sections?: SectionName[];
	/** A menu or "exhibit"; for a sort's item, a bin; for a collection's picture, another of the same
	 * kind. By default it stays where it is. */
	parent?: SectionName;
	/** One of that parent's children; by default it goes last. */
	before?: SectionName | null;
}

/** Keys and sections that the new kind does not take become comments. */
export interface ChangeKind extends Request {
	section: SectionName;
	kind: string;
}

/** With all that they hold. Keys that name them go too. */
export interface Delete extends Request {
	sections?: SectionName[];
	paths?: Path[];
}

export interface AcceptSuggestions extends Request {
	section: SectionName;
}

export interface Turn extends Request {
	/** The id of State.undo or State.redo. If another is now next, the answer is 409. */
	step?: number;
	/** After a refusal with `blocked`: leaves that step as it is, and takes it out of the history. */
	skip?: boolean;
}

export interface Screen {
	width: number;
	height: number;
	diagonal?: number;
	table?: boolean;
}

export interface Done {
	state: State;
	/** What was added, renamed or moved, by its name now; or what an undo or a redo was about. */
	section?: SectionName;
	/** Why the kiosk will ignore a value that has just been saved, such as "expected 2 to 8". */
	problem?: string;
}

export interface Refusal {
	error: string;
	/** With 409 from /api/edit: the value that is there now. Send it as `was` to overwrite it. */
	conflict?: { section: SectionName; key: string; language: Language; value: string };
	/** With 409 from an undo or a redo: another program has changed what the step changed. */
	blocked?: true;
}
