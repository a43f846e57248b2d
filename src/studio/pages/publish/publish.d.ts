// The calls between the studio and the kiosk that runs beside it. A token will do for those with *.
//
//   GET  /api/kiosk *                Kiosk
//   GET  /api/kiosk/exhibits         Exhibits
//   GET  /api/kiosk/screen           a JPEG; 409 while the staff screen is open or the screen is off
//   GET  /api/publish/differences    Differences
//
//   POST /api/publish         {}           Each waits for the kiosk, and answers with a Result: 200
//   POST /api/publish/back    {previous}   if it is updated or unchanged, 422 if refused and 503 if
//   PUT  /api/publish/zip *   the file     it failed. It carries on if the caller hangs up. While
//                                          another is under way, the answer is 409.

export interface Status {
	version: string;
	/** Seconds since 1970. */
	started: number;
	showing: 'exhibit' | 'staff-screen' | 'closed' | 'no-screen';
	/** Upright, in pixels and inches; 0 if there has been no screen. */
	width: number;
	height: number;
	diagonal: number;
	table: boolean;
	inUse: boolean;
	frames: number;
	missedFrames: number;
	exhibit: { folder: string; title: string; activities: number; problems: number; canPlay: boolean };
	/** `exhibit` is new, and starts once a visitor has finished their game. */
	waiting: boolean;
	/** kiosk.ini or the command names the exhibit, so nothing can replace it. */
	inPlace: boolean;
	/** That exhibit is the draft's own folder. */
	playsDraft: boolean;
	/** `folder` is what /api/publish/back takes. With `isForward`, that would undo going back. */
	previous: { folder: string; isForward: boolean } | null;
}

export interface Result {
	verdict: 'updated' | 'unchanged' | 'refused' | 'failed';
	problems: string[];
	notes: string[];
	/** How many more lines there were. */
	more: number;
	/** Of the exhibit that plays afterwards. */
	title?: string;
	waiting: boolean;
	/** The first problem. */
	error?: string;
}

export interface Publication {
	number: number;
	what: 'draft' | 'zip' | 'previous';
	stage: 'queued' | 'reading' | 'copying' | 'checking' | 'preparing' | 'awaiting-visitor';
	/** Of that stage. */
	percent: number;
	/** Null while it is under way. */
	result: Result | null;
}

export interface Kiosk {
	/** The studio is a kiosk's service, and not on a desktop. */
	onKiosk: boolean;
	/** Null if no kiosk answers. */
	status: Status | null;
	/** Why not, unless it is simply not running. */
	trouble?: string;
	/** The latest since the studio started. */
	publication: Publication | null;
}

export interface ExhibitNote {
	title: string;
	/** Seconds since 1970, by the kiosk's clock. */
	installed?: number;
}

export interface Exhibits {
	playing?: ExhibitNote;
	previous?: ExhibitNote;
}

export interface FileList {
	count: number;
	/** The first 50. */
	paths: string[];
}

/** From the exhibit that plays to the draft. */
export interface Differences {
	differs: boolean;
	added: FileList;
	changed: FileList;
	removed: FileList;
}
