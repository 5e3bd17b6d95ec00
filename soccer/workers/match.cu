// One match to a thread, as matches/lanes.py plays one to a lane. gpu_source.py puts the translated game before this.

struct Program {
    long long offset;  // of its parameters, in bytes
    long long wanted, is_playbook;
};

struct Match {
    long long programs[2], seed;
};

extern "C" __global__ void __launch_bounds__(BLOCK)
play(char *parameters, const Program *programs, const Match *matches, sim_Counts *counts, int count, int counting)
{
    int number = blockIdx.x * BLOCK + threadIdx.x;
    if (number >= count) return;
    const Match &match = matches[number];
    sim_Game game = {};
    int memories[2][MEMORY_WORDS] = {};
    game.seed.low = (int)match.seed;
    game.seed.high = (int)(match.seed >> 32);
    game.play.tick = BEFORE_KICK_OFF;
    game.counting = counting;
    for (int index = 0; index < 2; index++) {
        sim_Side &side = game.play.sides[index];
        side.index = index;
        side.bots = index ? AWAY_SIZE : HOME_SIZE;
        side.wanted = (int)programs[match.programs[index]].wanted;
    }
    for (int tick = 0; tick <= TICKS; tick++) {
        sim_advance(&game);
#pragma unroll 1
        for (int index = 0; index < 2 && tick < TICKS; index++) {
            const Program &program = programs[match.programs[index]];
            char *own = parameters + program.offset, *memory = (char *)memories[index];
            sim_Side &side = game.play.sides[index];
            side.playing = 1;
            if (program.is_playbook) sim_playbook_entry(own, memory, (char *)&side, 0);
            else sim_rules_entry(own, memory, (char *)&side, 0);
        }
    }
    counts[2 * number] = game.counts[0];
    counts[2 * number + 1] = game.counts[1];
}
