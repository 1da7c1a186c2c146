"""
A tank, and a controller that looks at it now and then

A Modia model is a list of declarations and a block of equations.
A plain value is a parameter, and Float() declares an unknown.

The controller samples the level on a clock, and holds its answer
until the next tick. Its running total removes the last error.

Try: raise the period towards 6 s, and the level starts to swing.
"""
@model LevelControl begin
    period = Parameter(1, min = 0.2, max = 8, unit = "s")
    gain = Parameter(0.3, min = 0, max = 1)
    area = Parameter(1, min = 0.2, max = 5, unit = "m^2")
    wanted = 1.44
    level = Float(start = 0.5, unit = "m")
    inflow = Float(unit = "m^3/s")
    error = Float()
    total = Float(start = 0)
    @equations begin
        area*der(level) = inflow - 0.1sqrt(max(level, 0))
        error = wanted - sample(level, Clock(period))
        total = previous(total, Clock(period)) + period*error
        inflow = hold(max(0, gain*(error + total/10)))
    end
end

result = simulate(LevelControl, 80)
plot(result, ["level", "inflow"])
