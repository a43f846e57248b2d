/* Keeps the kernel's text console from drawing on a framebuffer. KMS needs none of this, since the
 * console cannot reach a master's buffers. */
#pragma once

/* Puts the console in graphics mode. NULL if there is no console, or if it is not ours. */
struct terminal *terminal_take(void);

/* Restores text mode, which also happens when this process ends, even by SIGKILL. Accepts NULL. */
void terminal_release(struct terminal *terminal);
