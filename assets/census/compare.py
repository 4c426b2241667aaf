print(f"{'':12}{'shrank':>9}{'grew':>9}{'same':>9}{'died':>9}{'mean steps to die':>20}")
_, axes = plt.subplots(figsize=(7, 1.2 + 0.5 * len(tasks)), layout="constrained")
for title, table in tasks.items():
    change = np.sign(table["final"] - table["initial"])
    shares = [percent(table, chosen) for chosen in (change < 0, change > 0, change == 0, table["died_at"] > 0)]
    print(f"{title:12}" + "".join(f"{share:>9}" for share in shares) + f"{mean_steps_to_die(table):>20}")
    lengths = 100 * np.bincount(change + 1, table["weight"], 3) / table["weight"].sum()
    bars = axes.barh([title] * 3, lengths, left=np.cumsum(lengths) - lengths, color=["#c8472b", "#8d95a6", "#12906b"])
axes.legend(bars, ["shrank", "same size", "grew"], ncols=3, loc="lower left", bbox_to_anchor=(0, 1), frameon=False)
axes.set(xlabel="Share of patterns (%)", xlim=(0, 100))
axes.invert_yaxis()
plt.show()
