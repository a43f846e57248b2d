/* A work that is a film, open in its mount: its poster, and over that the shell's player. */
#pragma once

#include "activities/gallery/browsing.h"
#include "activities/gallery/mount.h"

/* The shell's stage owns it. */
struct film_view *film_view_create(struct browsing *browsing);

/* Shows the open work. `start`, which is optional, stands in until its poster has loaded. */
void film_view_show(struct film_view *view, const struct mount *mount, struct image *start);

/* After that, in a new view: a film that was playing goes on in its new place. */
void film_view_resume(struct film_view *view, moment now);

/* For when the visitor leaves the work. Does nothing if it shows none. */
void film_view_hide(struct film_view *view);

/* Before each frame, with how far to the right of its place the work is. The film starts once it
 * has slid home, so stepping quickly past it costs no decoder. One that would cover the gallery
 * and has slid in waits for its button, so that it never stands in the way of the next work. */
void film_view_follow(struct film_view *view, int offset, moment now);

/* Stops the film and offers a button for it, so that something else can open over the gallery. */
void film_view_stop(struct film_view *view);
