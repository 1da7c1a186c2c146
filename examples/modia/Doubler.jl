"""
Two diodes and two capacitors double a voltage

Components come from Modia's library, and connect joins their
pins. The first capacitor charges on the negative half wave, and
then lifts the positive one on top of its own voltage.

Try: lower the load to 300 Ohm, and watch the ripple grow.
"""
@model Doubler begin
    load = Parameter(1e5, min = 100, max = 1e5, unit = "Ohm")
    source = SineVoltage(V = 10, freqHz = 50)
    wire = Resistor(R = 2)
    pump = Capacitor(C = 100e-6)
    store = Capacitor(C = 100e-6)
    lower = IdealDiode()
    upper = IdealDiode()
    user = Resistor(R = load)
    ground = Ground()
    @equations begin
        connect(source.p, wire.p)
        connect(wire.n, pump.n)
        connect(pump.p, lower.n)
        connect(pump.p, upper.p)
        connect(upper.n, store.p)
        connect(store.p, user.p)
        connect(source.n, ground.p)
        connect(lower.p, ground.p)
        connect(store.n, ground.p)
        connect(user.n, ground.p)
    end
end

result = simulate(Doubler, 0.3)
plot(result, ("source.v", "store.v"))
