/* A user's robot, written against the header that release 1.0.0 exports for the team "wing" of program.py. */
#include <assert.h>
#include <string.h>

#include "team.h"

int main(void)
{
    soccer_obstacle opponent = {10, 45};
    soccer_reading reading = {1, 0, 0, {10, 45}, {20, 315}, {0, 0}, {50, 45}, {90, 160}, {0, 0}};
    soccer_order order;

    assert(!strcmp(SOCCER_KIND, "rules") && !strcmp(SOCCER_TEAM_NAME, "wing"));
    assert(SOCCER_TEAM_SIZE == 3 && SOCCER_SENSOR_RANGE == 50 && SOCCER_RULE_COUNT == 2);
    assert(SOCCER_SHOOT == 1 && SOCCER_PASS == 2 && SOCCER_CARRY == 4);
    assert(SOCCER_CHANGE_DIR == 8 && SOCCER_INTERCEPT == 16 && SOCCER_CHARGE == 32);
    assert(SOCCER_TOWARD_DEFAULT == -1 && SOCCER_TOWARD_OPPONENT == 0 && SOCCER_TOWARD_FRIEND == 1);
    assert(SOCCER_TOWARD_WALL == 2 && SOCCER_TOWARD_NET == 3 && SOCCER_TOWARD_OWN_NET == 4);
    assert(SOCCER_TOWARD_BALL == 5 && SOCCER_TOWARD_NORTH == 6);

    assert(reading.team_ball && !reading.ball_free && reading.opponent.direction == opponent.direction);
    assert(reading.friend_.distance == 20 && reading.wall.distance == 0 && reading.net.distance == 50);
    assert(reading.own_net.distance == 90 && reading.ball.distance == 0);
    reading.role = soccer_role(4, 5);
    order = soccer_decide(&reading);
    assert(reading.role == 2 && order.rule == 1 && order.actions == (SOCCER_SHOOT | SOCCER_CHANGE_DIR));
    assert(order.toward == SOCCER_TOWARD_NET && order.turn == 45 && order.power == 50);
    return 0;
}
