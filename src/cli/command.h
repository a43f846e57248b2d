/* One file a command. Each gets the arguments from its own name on, and returns the exit status. */
#pragma once

enum { STATUS_OK = 0, STATUS_BAD_INPUT = 1, STATUS_BAD_USAGE = 2 };

int command_run(int argc, char **argv);
int command_replay(int argc, char **argv);
int command_check(int argc, char **argv);
int command_new(int argc, char **argv);
int command_studio(int argc, char **argv);
int command_studio_setup(int argc, char **argv);
int command_sheet(int argc, char **argv);
int command_solve(int argc, char **argv);
int command_contents(int argc, char **argv);
int command_thumbnail(int argc, char **argv);
int command_take_in(int argc, char **argv);
int command_doctor(int argc, char **argv);
int command_calibrate(int argc, char **argv);
int command_staff_request(int argc, char **argv);
int command_key(int argc, char **argv);
int command_stats(int argc, char **argv);
int command_card(int argc, char **argv);
int command_preview(int argc, char **argv);
int command_trial(int argc, char **argv);
