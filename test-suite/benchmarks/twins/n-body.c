/* Gravity among a star and its planets. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    double mass, x, y, z, vx, vy, vz;
} body;

static body make_planet(long n) {
    double radius = pow(1.7, n), speed = sqrt(1.0 / radius);
    return (body){0.001 / n, radius, 0.0, 0.02 * n, 0.0, speed, 0.01 * speed};
}

static double norm(double dx, double dy, double dz) { return sqrt(dx * dx + dy * dy + dz * dz); }

static void push(body *b, double dx, double dy, double dz, double scale) {
    b->vx += dx * scale;
    b->vy += dy * scale;
    b->vz += dz * scale;
}

static void attract(body *a, body *b, double dt) {
    double dx = b->x - a->x, dy = b->y - a->y, dz = b->z - a->z;
    double distance = norm(dx, dy, dz), pull = dt / (distance * distance * distance);
    push(a, dx, dy, dz, b->mass * pull);
    push(b, dx, dy, dz, -(a->mass * pull));
}

static void drift(body *b, double dt) {
    b->x += dt * b->vx;
    b->y += dt * b->vy;
    b->z += dt * b->vz;
}

static double energy(const body *first, const body *end) {
    double total = 0.0;
    for (const body *b = first; b < end; b++) {
        double speed = norm(b->vx, b->vy, b->vz);
        total += 0.5 * b->mass * (speed * speed);
    }
    for (const body *a = first; a < end; a++)
        for (const body *b = a + 1; b < end; b++)
            total -= a->mass * b->mass / norm(a->x - b->x, a->y - b->y, a->z - b->z);
    return total;
}

static long simulate(long planets, long steps) {
    body *bodies = malloc((planets + 1) * sizeof *bodies), *end = bodies + planets + 1;
    bodies[0] = (body){.mass = 1.0};
    for (long n = 1; n <= planets; n++)
        bodies[n] = make_planet(n);
    for (long step = 0; step < steps; step++) {
        for (body *a = bodies; a < end; a++)
            for (body *b = a + 1; b < end; b++)
                attract(a, b, 0.01);
        for (body *b = bodies; b < end; b++)
            drift(b, 0.01);
    }
    long result = lrint(1e10 * energy(bodies, end));
    free(bodies);
    return result;
}

int main(void) {
    /* Volatile, so that every repetition runs. */
    volatile long steps, result = 0;
    long count, planets;
    if (scanf("%ld %ld %ld", &count, &planets, (long *)&steps) != 3)
        return 1;
    for (long i = 0; i < count; i++)
        result = simulate(planets, steps);
    printf("%ld\n", result);
}
