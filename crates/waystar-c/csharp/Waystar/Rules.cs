using System;
using static Waystar.Native;

namespace Waystar;

/// <summary>How an agent moves, and what terrain costs it. Maps and options keep copies.</summary>
public sealed class Rules : IDisposable
{
    internal readonly waystar_rules Handle;

    public Rules() => Check(waystar_rules_new(out Handle));

    internal Rules(waystar_rules handle) => Handle = handle;

    public void Dispose() => Handle.Dispose();

    Rules Set(ErrorKind code)
    {
        Check(code);
        return this;
    }

    public Rules Diagonal(Diagonal rule) =>
        Set(waystar_rules_set_diagonal(Handle, NameOf(rule)));

    public Rules Charge(Charge charge) =>
        Set(waystar_rules_set_charge(Handle, NameOf(charge)));

    public Rules StepCosts(double straight, double diagonal) =>
        Set(waystar_rules_set_step_costs(Handle, straight, diagonal));

    public Rules Cost(string terrain, double cost) =>
        Set(waystar_rules_set_cost(Handle, terrain, cost));

    public Rules Wall(string terrain) =>
        Set(waystar_rules_set_cost(Handle, terrain, double.PositiveInfinity));

    public Rules Open(string terrain) =>
        Set(waystar_rules_add_open(Handle, terrain));

    public Rules AgentSize(int size) =>
        Set(waystar_rules_set_agent_size(Handle, (uint)size));

    public Rules AgentRadius(double radius) =>
        Set(waystar_rules_set_agent_radius(Handle, radius));

    public Rules Clearance(double range, double cost) =>
        Set(waystar_rules_set_clearance(Handle, range, cost));

    public Rules TurnCost(double cost) =>
        Set(waystar_rules_set_turn_cost(Handle, cost));

    public Rules MaxSlope(double slope) =>
        Set(waystar_rules_set_max_slope(Handle, slope));

    public Rules ClimbCost(double up, double down) =>
        Set(waystar_rules_set_climb_cost(Handle, up, down));

    public Rules SlopeTobler() =>
        Set(waystar_rules_set_slope_tobler(Handle));

    public Rules SlopeTable(ReadOnlySpan<double> slopes, ReadOnlySpan<double> factors) =>
        Set(waystar_rules_set_slope_table(Handle, First(slopes), Exactly(factors, slopes.Length, nameof(factors)), Count(slopes)));

    public Rules WithoutLinks(string kind) =>
        Set(waystar_rules_without_links(Handle, kind));

    public Rules Moves(int moves) =>
        Set(waystar_rules_set_moves(Handle, (uint)moves));
}
