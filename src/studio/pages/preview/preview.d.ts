// The preview's calls. Its orders are in src/preview/orders.h, and its messages in src/preview/link.h.
//
//   POST /api/preview/stream             Start    messages, for as long as the kiosk runs
//   POST /api/preview/orders             Orders   204; or 410 once that stream has ended
//   GET  /api/preview/backdrop?section=           JPEG: the picture that its places are measured on

export interface Orders {
	/** Any unique text of up to 64 bytes. */
	id: string;
	/** Lines, each with its ending. */
	orders: string;
}

export interface Start extends Orders {
	/** If too many previews are playing, ends the oldest. Otherwise the answer is then 409. */
	take?: boolean;
}

/** A part of the screen, and where in exhibit.ini it comes from. */
export interface Region {
	section: string;
	key?: string;
	/** x, y, width and height, in the screen's pixels. */
	rect: [number, number, number, number];
}

/** Comes soon after it changes, and every few seconds. */
export interface StateReport {
	type: 'state';
	language: string;
	/** The section that was asked for, if it cannot play. */
	missing?: string;
	attract: boolean;
	/** No activity can play. */
	empty: boolean;
	/** The uppermost first. The last is what the whole screen is about. */
	regions: Region[];
}

export interface InspectionReport {
	type: 'inspection';
	number: number;
	region: Region;
}

export interface FailureReport {
	type: 'failure';
	message: string;
}

export type Report = StateReport | InspectionReport | FailureReport;
